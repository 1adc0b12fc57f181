#include "talus/world.hpp"

#include <cmath>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "terrain/format/readers.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus {
namespace {

/// `flags` may be empty.
void read_level(const WorldData& world, int level, Voids voids, glm::ivec2 first, glm::ivec2 size,
                std::span<std::int32_t> codes, std::span<SampleFlags> flags = {}) {
    const glm::ivec2 samples = world.layout().samples(level);
    if (std::min({first.x, first.y, size.x - 1, size.y - 1}) < 0 || size.x > samples.x - first.x ||
        size.y > samples.y - first.y)
        fail("{}x{} samples from {},{} on are not within the map's {}x{}", size.x, size.y, first.x, first.y,
             samples.x, samples.y);
    if (codes.size() != static_cast<std::size_t>(size.x) * size.y)
        fail("{}x{} samples do not fit {} codes exactly", size.x, size.y, codes.size());
    // Tiles share their edges; only the map's last gives its far one.
    const glm::ivec2 last_of_map = world.layout().tiles(level) - 1;
    const glm::ivec2 first_tile = glm::min(first / shader::tile_cells, last_of_map);
    const glm::ivec2 last_tile = glm::min((first + size - 1) / shader::tile_cells, last_of_map);
    const glm::ivec2 tiles = last_tile - first_tile + 1;
    parallel_for(world.jobs(), tiles.x * tiles.y, [&](int index) {
        const glm::ivec2 position = first_tile + glm::ivec2(index % tiles.x, index / tiles.x);
        const auto tile = std::make_unique<HeightTile>();  // Past the cache, which this would flush.
        world.read_heights({level, position}, *tile);
        const glm::ivec2 corner = position * shader::tile_cells;
        const glm::ivec2 begin = glm::max(corner, first);
        const glm::ivec2 end =
            glm::mix(corner + shader::tile_cells, first + size, glm::equal(position, last_tile));
        const bool has_voids = voids == Voids::hole && tile->voids.any();
        for (int z = begin.y; z < end.y; ++z) {
            const auto row = codes.subspan(static_cast<std::size_t>(z - first.y) * size.x);
            std::copy_n(&tile->samples(begin.x - corner.x, z - corner.y), end.x - begin.x,
                        &row[begin.x - first.x]);
            for (int x = begin.x; has_voids && x < end.x; ++x)
                if (tile->voids(x - corner.x, z - corner.y)) row[x - first.x] = HeightGrid::void_code;
            for (int x = begin.x; !flags.empty() && x < end.x; ++x)
                flags[static_cast<std::size_t>(z - first.y) * size.x + x - first.x] = {
                    .is_hole = tile->voids(x - corner.x, z - corner.y),
                    .is_filled = tile->filled(x - corner.x, z - corner.y)};
        }
    });
}

}  // namespace

Result<World> World::open(const std::filesystem::path& path, const WorldSettings& settings) {
    return guarded([&] { return value_or_fail(open(std::make_shared<FileReader>(path), settings)); });
}

Result<World> World::open(std::shared_ptr<const Reader> reader, const WorldSettings& settings) {
    return guarded([&] {
        if (!reader) fail("the reader is null; pass one that holds a .talus file");
        const auto file = std::make_shared<WorldFile>(std::move(reader));
        return World(std::make_shared<WorldData>(file, file, settings));
    });
}

Result<World> World::with(const Appearance& appearance, std::span<const LayerRename> renames) const {
    return guarded([&] { return World(data_->with(appearance, renames).world); });
}

const AppearanceInfo& World::appearance_info() const {
    return data_->appearance().info();
}

Appearance World::appearance() const {
    return Appearance(data_->appearance().source());
}

Result<Provenance> World::provenance() const {
    return guarded([&] { return data_->source().read_provenance(); });
}

Result<> World::verify() const {
    return guarded([&] { data_->source().verify(data_->jobs()); });
}

const WorldInfo& World::info() const {
    return data_->info();
}

LoadStatistics World::load_statistics() const {
    const Result<LoadStatistics> counted = guarded([&] { return data_->store().statistics(); });
    LoadStatistics statistics = counted ? *counted : LoadStatistics{.last_failure = counted.error()};
    statistics.edited_bytes = data_->edits().size_bytes();
    return statistics;
}

std::uint64_t World::revision() const {
    return data_->edits().revision;
}

std::vector<Region> World::changes_since(std::uint64_t revision) const {
    const auto& squares = data_->edits().squares;
    std::vector<Region> regions;
    squares.for_each_block({{0, 0}, squares.size()}, revision, [&](GridRect places, const auto& block) {
        places.for_each([&](glm::ivec2 at) {
            if (block[squares.index_in_block(at)].any > revision)
                regions.push_back(data_->region_of({at * change_cells, (at + 1) * change_cells + 1}));
        });
    });
    return regions;
}

Result<> World::read_samples(glm::ivec2 first, glm::ivec2 size, std::span<std::int32_t> codes) const {
    return guarded([&] { read_level(*data_, 0, Voids::hole, first, size, codes); });
}

Result<> World::read_samples(glm::ivec2 first, glm::ivec2 size, std::span<std::int32_t> codes,
                             std::span<SampleFlags> flags) const {
    return guarded([&] {
        if (flags.size() != codes.size()) fail("{} flags do not suit {} codes", flags.size(), codes.size());
        read_level(*data_, 0, Voids::fill, first, size, codes, flags);
    });
}

Result<HeightGrid> World::read_grid(int level) const {
    return guarded([&] {
        const TileLayout& layout = data_->layout();
        if (level < 0 || level >= layout.level_count())
            fail("there is no level {}; this world has levels 0 to {}", level, layout.level_count() - 1);
        if (const glm::ivec2 size = layout.samples(level); std::int64_t{size.x} * size.y > max_built_samples)
            fail(
                "{}x{} samples are too many to hold at once, as checking does; the limit is {}, so crop the "
                "map",
                size.x, size.y, max_built_samples);
        Grid<std::int32_t> samples(layout.samples(level));
        read_level(*data_, level, Voids::fill, {0, 0}, samples.size(), samples.values());
        const GridShape shape{samples.width(), samples.height(),
                              info().shape.spacing_m * std::ldexp(1.0, level)};
        return HeightGrid{.shape = shape,
                          .offset_m = info().offset_m,
                          .step_m = info().step_m,
                          .codes = std::move(samples.values()),
                          .filled_count = level == 0 ? info().void_count : 0,
                          .georeference = level == 0 ? info().georeference : std::nullopt};
    });
}

}  // namespace talus
