#!/usr/bin/env bash
# benchmarks/bake.sh FOLDER [SAMPLES...]
# Times `talus bake` on generated mountains, from a deflated GeoTIFF and from an uncompressed one. The sources
# are made in FOLDER once, and kept. The default sizes are 32,769 samples a side and a tenth of that area.
set -euo pipefail

folder=${1:?give a folder with 10 GB free}
shift
(($# > 0)) || set -- 10363 32769
programs=${TALUS_BIN:-$(dirname "$0")/../build/release/bin}
mkdir -p "$folder"

for samples in "$@"; do
    deflated=$folder/mountains-$samples.tif
    plain=$folder/mountains-$samples-plain.tif
    if [[ ! -e $deflated ]]; then
        "$programs/talus_mountain_tiff" "$samples" "$folder/partial.tif"
        mv "$folder/partial.tif" "$deflated"
    fi
    if [[ ! -e $plain ]]; then
        gdal_translate -q -co BIGTIFF=YES "$deflated" "$folder/partial.tif"
        mv "$folder/partial.tif" "$plain"
    fi
    for source in "$plain" "$deflated"; do
        /usr/bin/time -o "$folder/time.txt" -f '%e %U %S %M' \
            "$programs/talus" bake "$source" -o "$folder/world.talus"
        awk -v name="${source##*/}" -v side="$samples" '{
            count = side * side
            printf "%-27s %6.1f s wall, %5.1f M samples/s; %6.1f s CPU, %3.0f ns a sample; peak %3.0f MB\n",
                name, $1, count / $1 / 1e6, $2 + $3, ($2 + $3) / count * 1e9, $4 * 1024 / 1e6
        }' "$folder/time.txt"
    done
done
