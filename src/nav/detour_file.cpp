// The tile set of Recast's demo, which most tools that read Detour meshes know.

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "nav/detour_tile.hpp"
#include "talus/output_file.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::nav {
namespace {

struct SetHeader {
    std::int32_t magic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
    std::int32_t version = 1;
    std::int32_t tiles = 0;
    dtNavMeshParams parameters{};
};

struct SetTileHeader {
    std::uint32_t reference = 0;
    std::int32_t size_bytes = 0;
};

constexpr int tiles_at_once = 64;

}  // namespace

SavedNavmesh save_tile_set(TileCache& cache, const std::filesystem::path& path, GridRect tiles,
                           const ProgressCallback& progress) {
    const std::shared_ptr<const Site> site = cache.site();
    SetHeader header{.parameters = detour_parameters(cache.layout(), tiles.count())};
    OutputFile file = value_or_fail(OutputFile::create(path));
    SavedNavmesh saved;
    const auto write = [&](auto values) {
        value_or_fail(file.write(std::as_bytes(values)));
        saved.bytes += values.size_bytes();
    };
    write(std::span(&header, 1));

    const int count = header.parameters.maxTiles;
    for (int first = 0; first < count; first += tiles_at_once) {
        if (progress && !progress({.share = static_cast<double>(first) / count})) fail("stopped on request");
        std::vector<DetourTile> batch(std::min(tiles_at_once, count - first));
        parallel_for(site->world.data().jobs(), static_cast<int>(batch.size()), [&](int index) {
            const glm::ivec2 position =
                tiles.first + glm::ivec2((first + index) % tiles.size().x, (first + index) / tiles.size().x);
            // Past the cache, so as not to push out the tiles that agents are using.
            const TilePointer ready = cache.find(*site, position);
            batch[index] = ready ? to_detour(*site, *ready) : to_detour(*site, build_tile(*site, position));
        });
        for (const DetourTile& tile : batch) {
            if (!tile.bytes) continue;
            constexpr std::uint32_t first_salt = 1 << reference_bits;
            const SetTileHeader entry{first_salt + saved.tiles++ * header.parameters.maxPolys,
                                      tile.size_bytes};
            write(std::span(&entry, 1));
            write(std::span(tile.bytes.get(), tile.size_bytes));
            saved.polygons += tile.polygons;
            saved.fits_one_mesh &= tile.polygons <= header.parameters.maxPolys;
        }
    }

    header.tiles = saved.tiles;
    value_or_fail(file.seek(0));
    value_or_fail(file.write(std::as_bytes(std::span(&header, 1))));
    value_or_fail(file.commit());
    return saved;
}

}  // namespace talus::nav
