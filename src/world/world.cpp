#include "talus/world.hpp"

#include <cmath>

#include "base/failure.hpp"
#include "base/parallel.hpp"
#include "shared/surface.hlsli"
#include "world/readers.hpp"
#include "world/world_data.hpp"
#include "world/world_file.hpp"

namespace talus {

Result<World> World::open(const std::filesystem::path& path, const WorldSettings& settings) {
    return guarded([&] { return value_or_fail(open(file_reader(path), settings)); });
}

Result<World> World::open(std::shared_ptr<const Reader> reader, const WorldSettings& settings) {
    return guarded([&] {
        if (!reader) fail("the reader is null; pass one that holds a .talus file");
        return World(std::make_shared<WorldData>(open_world_file(std::move(reader)), settings));
    });
}

Result<> World::save(const std::filesystem::path& path, const std::function<bool()>& should_stop) const {
    return guarded([&] { write_world_file(data_->source(), path, should_stop); });
}

Result<> World::verify() const {
    return guarded([&] { data_->source().verify(); });
}

const WorldInfo& World::info() const {
    return data_->info();
}

std::size_t World::cached_bytes() const {
    return data_->cached_bytes();
}

std::optional<double> World::height_at(glm::dvec2 position_m) const {
    const GridShape& shape = info().shape;
    // NaN differs from its clamped self too.
    if (glm::clamp(position_m, glm::dvec2(0), shape.extent_m()) != position_m) return std::nullopt;

    const glm::dvec2 place = position_m / shape.spacing_m;
    const glm::ivec2 cell = glm::min(glm::ivec2(place), data_->layout().last_sample() - 1);
    const auto tile = guarded([&] { return data_->height_tile({0, cell / gpu::tile_cells}); });
    if (!tile) return std::nullopt;

    const glm::dvec4 corners = gpu::cell_corners((*tile)->samples, cell % gpu::tile_cells);
    const glm::dvec2 weight = place - glm::dvec2(cell);
    return data_->height_m(std::lerp(std::lerp(corners[0], corners[1], weight.x),
                                     std::lerp(corners[2], corners[3], weight.x), weight.y));
}

Result<HeightGrid> World::read_grid(int level) const {
    return guarded([&] {
        const TileLayout& layout = data_->layout();
        if (level < 0 || level >= layout.level_count())
            fail("there is no level {}; this world has levels 0 to {}", level, layout.level_count() - 1);
        Grid<std::int32_t> samples(layout.samples(level));
        const glm::ivec2 tiles = layout.tiles(level);
        parallel_for(tiles.x * tiles.y, [&](int index) {
            const glm::ivec2 position(index % tiles.x, index / tiles.x);
            const auto tile = std::make_unique<HeightTile>();  // Past the cache, which this would flush.
            data_->source().read_heights({level, position}, *tile);
            // Tiles share their edges; only the last copies its far one.
            const glm::ivec2 first = position * gpu::tile_cells;
            const glm::ivec2 end(position.x == tiles.x - 1 ? samples.width() : first.x + gpu::tile_cells,
                                 position.y == tiles.y - 1 ? samples.height() : first.y + gpu::tile_cells);
            for (int z = first.y; z < end.y; ++z)
                for (int x = first.x; x < end.x; ++x) samples(x, z) = tile->samples(x - first.x, z - first.y);
        });
        const GridShape shape{samples.width(), samples.height(),
                              info().shape.spacing_m * std::ldexp(1.0, level)};
        return HeightGrid{shape, info().offset_m, info().step_m, std::move(samples.values()),
                          level == 0 ? info().void_count : 0};
    });
}

}  // namespace talus
