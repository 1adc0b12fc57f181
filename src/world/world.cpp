#include "talus/world.hpp"

#include <cmath>

#include "base/failure.hpp"
#include "base/parallel.hpp"
#include "world/readers.hpp"
#include "world/world_data.hpp"
#include "world/world_file.hpp"

namespace talus {

glm::dvec2 WorldInfo::nearest_on_map(glm::dvec2 position_m) const {
    const glm::dvec2 corner_m(origin_m.x, origin_m.z);
    return glm::clamp(position_m, corner_m, corner_m + shape.extent_m());
}

std::optional<glm::dvec2> WorldInfo::on_map(glm::dvec2 position_m) const {
    if (nearest_on_map(position_m) != position_m) return std::nullopt;  // NaN differs from itself too.
    return glm::min(position_m - glm::dvec2(origin_m.x, origin_m.z), shape.extent_m());
}

glm::dvec2 WorldInfo::centre_m() const {
    return glm::dvec2(origin_m.x, origin_m.z) + shape.extent_m() / 2.0;
}

Result<World> World::open(const std::filesystem::path& path, const WorldSettings& settings) {
    return guarded([&] { return value_or_fail(open(file_reader(path), settings)); });
}

Result<World> World::open(std::shared_ptr<const Reader> reader, const WorldSettings& settings) {
    return guarded([&] {
        if (!reader) fail("the reader is null; pass one that holds a .talus file");
        return World(std::make_shared<WorldData>(std::move(reader), settings));
    });
}

Result<> World::save(const std::filesystem::path& path, const ProgressCallback& progress) const {
    return guarded([&] { copy_world_file(data_->source(), info().origin_m, path, progress); });
}

Result<> World::verify() const {
    return guarded([&] { data_->source().verify(); });
}

const WorldInfo& World::info() const {
    return data_->info();
}

LoadStatistics World::load_statistics() const {
    return data_->store().statistics();
}

std::optional<double> World::height_at(glm::dvec2 position_m) const {
    const std::optional<glm::dvec2> at_m = info().on_map(position_m);
    if (!at_m) return std::nullopt;
    const auto tile = guarded([&] { return data_->height_tile(data_->tile_at(*at_m, 0)); });
    if (!tile) return std::nullopt;
    return info().origin_m.y + data_->height_m((*tile)->samples, 0, *at_m);
}

std::optional<HeightEstimate> World::estimate_height(glm::dvec2 position_m) const {
    const std::optional<glm::dvec2> at_m = info().on_map(position_m);
    if (!at_m) return std::nullopt;
    for (int level = 0; level < info().level_count; ++level) {
        const TileId id{data_->layout().index(data_->tile_at(*at_m, level))};
        if (const TilePointer tile = data_->store().find(id))
            return HeightEstimate{
                info().origin_m.y + data_->height_m(std::get<HeightTile>(*tile).samples, level, *at_m),
                level == 0};
        if (level == 0)
            std::ignore = guarded([&] { data_->loader().wish(data_.get(), Urgency::now, {&id, 1}); });
    }
    const TileSummary& tile = data_->summary(data_->tile_at(*at_m, 0));
    return HeightEstimate{info().origin_m.y + data_->height_m((tile.low + tile.high) / 2.0), false};
}

Result<HeightGrid> World::read_grid(int level) const {
    return guarded([&] {
        const TileLayout& layout = data_->layout();
        if (level < 0 || level >= layout.level_count())
            fail("there is no level {}; this world has levels 0 to {}", level, layout.level_count() - 1);
        if (const glm::ivec2 size = layout.samples(level); std::int64_t{size.x} * size.y > max_built_samples)
            fail(
                "{}x{} samples are too many to hold at once, as judging does; the limit is {}, so crop the "
                "map",
                size.x, size.y, max_built_samples);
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
