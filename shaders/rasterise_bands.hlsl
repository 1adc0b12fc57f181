// A group for each band of a large triangle.
#include "rasteriser.hlsli"

[numthreads(TALUS_BAND_THREADS, TALUS_BAND_THREADS, 1)]
void main(uint3 group: SV_GroupID, uint3 local: SV_GroupThreadID) {
    const uint index = group.y * batch_size + group.x;
    if (index >= min(counters[band_list + list_length], band_capacity)) return;
    const Band band = bands[index];
    draw_rows(band.corners, int2(band.first_row, band.end_row), int2(local.xy), band_threads);
}
