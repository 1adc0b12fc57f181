#include "lod/chunk_selection.hpp"

#include "lod/tile_boxes.hpp"

namespace talus {
namespace {

/// A chunk covers the same ground as a patch this many levels up, whose record has its bounds.
constexpr int record_levels_up = 3;
constexpr int tile_chunks = shader::tile_cells / shader::chunk_cells;
static_assert(shader::patch_cells << record_levels_up == shader::chunk_cells);

/// A chunk's address is like a tile's, but counts chunks.
using ChunkKey = TileKey;

TileKey tile_of(ChunkKey chunk) {
    return {chunk.level, chunk.position / tile_chunks};
}

class ChunkWalk {
public:
    ChunkWalk(TileProvider& provider, const shader::ViewGeometry& geometry)
        : provider_(provider), world_(provider.world()), geometry_(geometry) {}

    double distance_in_widths = 0;
    int finest_level = 0;
    bool lacks_records = false;  ///< Then the last list is no good.

    ChunkKey root() const { return {std::max(world_.layout().root().level - record_levels_up, 0), {0, 0}}; }

    /// Stops early beyond `most`. A chunk's `quadrants` are its stitched sides.
    void list(std::size_t most, std::vector<shader::ViewTile>& chunks) {
        std::array<ChunkKey, std::size_t{3} * shader::max_levels> pending{root()};
        chunks.clear();
        lacks_records = false;
        for (std::size_t count = 1; count > 0 && chunks.size() <= most;) {
            const ChunkKey chunk = pending[--count];
            if (!is_on_map(chunk)) continue;
            const shader::PatchRecord* record = record_of(chunk);
            if (record == nullptr || !shader::in_frustum(geometry_, box_of(chunk, record->low, record->high)))
                continue;
            if (splits(chunk)) {
                for (int quadrant = 0; quadrant < 4; ++quadrant) pending[count++] = chunk.child(quadrant);
                continue;
            }
            chunks.push_back(
                {.origin = frame_of(tile_of(chunk)).origin,
                 .first_fine = (chunk.position % tile_chunks * shader::chunk_cells) << shader::fine_bits,
                 .level = chunk.level,
                 .slot = static_cast<shader::uint>(world_.layout().index(tile_of(chunk))),
                 .quadrants = stitched_sides(chunk)});
        }
    }

private:
    bool is_on_map(ChunkKey chunk) const {
        const glm::ivec2 last = (world_.layout().cells(chunk.level) - 1) / shader::chunk_cells;
        return glm::clamp(chunk.position, glm::ivec2(0), last) == chunk.position;
    }

    const shader::PatchRecord* record_of(ChunkKey chunk) {
        const int level = std::min(chunk.level + record_levels_up, world_.layout().root().level);
        const HeightTile* tile = provider_.look({level, chunk.position / shader::tile_patches});
        lacks_records = lacks_records || tile == nullptr;
        return tile ? &tile->block(chunk.position % shader::tile_patches, 0) : nullptr;
    }

    shader::Box box_of(ChunkKey chunk, int low, int high) const {
        const glm::ivec2 first = chunk.position % tile_chunks * shader::chunk_cells;
        return shader::box_from_eye(geometry_, frame_of(tile_of(chunk)), first, first + shader::chunk_cells,
                                    low, high);
    }

    bool splits(ChunkKey chunk) {
        if (chunk.level <= finest_level) return false;
        const shader::PatchRecord* record = record_of(chunk);
        if (!record) return false;
        const double width_m = static_cast<double>(std::max(geometry_.spacing_m.x, geometry_.spacing_m.y)) *
                               (shader::chunk_cells << chunk.level);
        return shader::box_distance(geometry_, box_of(chunk, record->reach_low, record->reach_high)) <
               distance_in_widths * width_m;
    }

    shader::uint stitched_sides(ChunkKey chunk) {
        shader::uint sides = 0;
        for (int axis = 0; axis < 2; ++axis) {
            // The neighbour on the other side is its sibling.
            const int is_second = chunk.position[axis] & 1;
            ChunkKey beside = chunk;
            beside.position[axis] += 2 * is_second - 1;
            if (is_on_map(beside) && !splits({chunk.level + 1, beside.position / 2}))
                sides |= 1U << (axis + 2 * is_second);
        }
        return sides;
    }

    TileProvider& provider_;
    const WorldData& world_;
    const shader::ViewGeometry& geometry_;
};

}  // namespace

ChosenChunks select_chunks(TileProvider& provider, const shader::ViewGeometry& geometry, const Detail& detail,
                           TileLimits limits, std::vector<shader::ViewTile>& chunks,
                           std::vector<int>& stored_tiles) {
    const std::size_t most_chunks = std::min<std::size_t>(
        limits.view_tiles,
        detail.max_triangles == 0 ? limits.view_tiles : detail.max_triangles / chunk_triangles(0));
    const TileLayout& layout = provider.world().layout();
    ChunkWalk walk(provider, geometry);
    walk.distance_in_widths = detail.chunk_distance;
    while (true) {
        walk.list(most_chunks, chunks);
        list_stored_tiles(layout, chunks, stored_tiles);
        const bool fits = chunks.size() <= most_chunks && std::ssize(stored_tiles) <= limits.stored_tiles;
        if (fits || walk.finest_level == walk.root().level) break;
        if (walk.distance_in_widths == min_chunk_distance) ++walk.finest_level;
        walk.distance_in_widths = std::max(walk.distance_in_widths * 0.9, min_chunk_distance);
    }

    while (!provider.admit(TileKind::heights, stored_tiles) || walk.lacks_records) {
        ++walk.finest_level;
        walk.list(most_chunks, chunks);
        list_stored_tiles(layout, chunks, stored_tiles);
    }

    std::ranges::sort(chunks, {}, &shader::ViewTile::quadrants);
    ChosenChunks chosen{.distance_share =
                            walk.distance_in_widths / detail.chunk_distance / (1 << walk.finest_level)};
    for (const shader::ViewTile& chunk : chunks) {
        ++chosen.by_table[chunk.quadrants];
        chosen.triangles += chunk_triangles(chunk.quadrants);
    }
    return chosen;
}

}  // namespace talus
