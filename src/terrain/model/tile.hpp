#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <glm/ext/vector_uint4_sized.hpp>

#include "core/grid.hpp"
#include "shared/tile.hlsli"

namespace talus {

/// Heights are quantised: a `code`, as the public headers call one, counts the world's height steps from its
/// offset. Codes stay within this of zero, so that a sum of four cannot overflow.
inline constexpr std::int32_t max_code = 1 << 28;
using shader::max_error_code;

inline void set_quadrant_code(shader::PatchRecord& record, int quadrant, std::uint32_t code) {
    std::uint32_t& pair = quadrant < 2 ? record.north_quadrants : record.south_quadrants;
    pair = quadrant % 2 == 0 ? (pair & 0xffff0000) | code : (pair & 0xffff) | code << 16;
}

/// A tile's samples with their border. Beyond the map they repeat its edge.
struct SampleTile {
    std::array<std::int32_t, std::size_t{shader::tile_samples} * shader::tile_samples> codes;

    /// From -tile_border to tile_cells + tile_border.
    std::int32_t& operator()(int x, int z) { return codes[index(x, z)]; }
    const std::int32_t& operator()(int x, int z) const { return codes[index(x, z)]; }

    /// Copies the tile whose sample (0, 0) is at `origin` in `samples`, repeating their edge beyond them.
    void cut_from(const Grid<std::int32_t>& samples, glm::ivec2 origin) {
        for (int z = -shader::tile_border; z <= shader::tile_cells + shader::tile_border; ++z)
            for (int x = -shader::tile_border; x <= shader::tile_cells + shader::tile_border; ++x)
                (*this)(x, z) = samples.clamped(origin.x + x, origin.y + z);
    }

private:
    static int index(int x, int z) {
        return (z + shader::tile_border) * shader::tile_samples + x + shader::tile_border;
    }
};

/// A bit for each place of a square, row by row.
template <int Side>
struct BitSquare {
    std::array<std::uint32_t, (Side * Side + 31) / 32> words;

    bool operator()(int x, int z) const {
        return (words[(z * Side + x) / 32] >> ((z * Side + x) % 32) & 1) != 0;
    }
    void set(int x, int z, bool value = true) {
        const std::uint32_t bit = 1U << ((z * Side + x) % 32);
        std::uint32_t& word = words[(z * Side + x) / 32];
        word = value ? word | bit : word & ~bit;
    }
    bool any() const { return *std::ranges::max_element(words) != 0; }
    bool operator==(const BitSquare&) const = default;
};

/// The bits of a sample's flags, as a file, a bake and an edit hold them. `SampleFlags` tells their meaning.
inline constexpr std::uint8_t hole_flag = 1;
inline constexpr std::uint8_t filled_flag = 2;

constexpr std::uint8_t flags_of(bool is_hole, bool is_filled) {
    return static_cast<std::uint8_t>((is_hole ? hole_flag : 0) | (is_filled ? filled_flag : 0));
}

/// Above level 0, a cell is a hole only if all of it is.
using HoleCells = BitSquare<shader::tile_cells>;

/// What geometry is made from.
struct HeightTile {
    SampleTile samples;
    /// Row by row. Those beyond the map repeat the last within it.
    std::array<shader::PatchRecord, std::size_t{shader::tile_patches} * shader::tile_patches> patches;
    /// The worst of each square block of records: 16x16 blocks, then 8x8, 4x4 and 2x2. Made on loading,
    /// with no errors of quadrants.
    std::array<shader::PatchRecord, 256 + 64 + 16 + 4> blocks;

    /// At level 0: the samples that make holes, and those whose codes are made up.
    BitSquare<shader::tile_cells + 1> voids;
    BitSquare<shader::tile_cells + 1> filled;

    std::uint8_t flags(int x, int z) const { return flags_of(voids(x, z), filled(x, z)); }

    void set_flags(int x, int z, int flags) {
        voids.set(x, z, (flags & hole_flag) != 0);
        filled.set(x, z, (flags & filled_flag) != 0);
    }

    /// Whether a filled sample has a share in the height at a place, from 0 to 1 across a cell.
    bool is_filled(glm::ivec2 cell, glm::dvec2 within) const {
        constexpr double rounding = 1e-9;  // Of a position that was meant to be on a sample.
        const glm::ivec2 first = cell + glm::ivec2(within.x > 1 - rounding, within.y > 1 - rounding);
        const glm::ivec2 last = cell + glm::ivec2(within.x > rounding, within.y > rounding);
        return filled(first.x, first.y) || filled(last.x, first.y) || filled(first.x, last.y) ||
               filled(last.x, last.y);
    }

    bool is_hole(glm::ivec2 cell) const {
        return voids(cell.x, cell.y) || voids(cell.x + 1, cell.y) || voids(cell.x, cell.y + 1) ||
               voids(cell.x + 1, cell.y + 1);
    }

    /// For the block, 2^size_log2 patches wide, that holds a patch. Up to half of the tile.
    const shader::PatchRecord& block(glm::ivec2 patch, int size_log2) const {
        const int side = shader::tile_patches >> size_log2;
        const int within = (patch.y >> size_log2) * side + (patch.x >> size_log2);
        return size_log2 == 0 ? patches[within] : blocks[first_block(side) + within];
    }

    void merge_blocks() {
        for (int size_log2 = 1, side = shader::tile_patches / 2; side > 1; ++size_log2, side /= 2) {
            for (int within = 0; within < side * side; ++within) {
                const auto part = [&](int x, int z) {
                    const glm::ivec2 corner(2 * (within % side) + x, 2 * (within / side) + z);
                    return block(corner << (size_log2 - 1), size_log2 - 1);
                };
                blocks[first_block(side) + within] =
                    worse(worse(part(0, 0), part(1, 0)), worse(part(0, 1), part(1, 1)));
            }
        }
    }

private:
    static int first_block(int side) {
        return (shader::tile_patches * shader::tile_patches - 4 * side * side) / 3;
    }

    static shader::PatchRecord worse(const shader::PatchRecord& a, const shader::PatchRecord& b) {
        return {std::min(a.low, b.low),
                std::max(a.high, b.high),
                std::min(a.reach_low, b.reach_low),
                std::max(a.reach_high, b.reach_high),
                std::max(a.own_error, b.own_error),
                std::max(a.inherited_error, b.inherited_error)};
    }
};

/// What is needed at the size of a pixel, however few triangles the ground takes.
struct SlopeTile {
    /// dy/dx and dy/dz at each sample, as two half floats.
    std::array<std::uint32_t, std::size_t{shader::tile_slopes} * shader::tile_slopes> slopes;
    HoleCells holes;

    bool operator==(const SlopeTile&) const = default;
};

/// Above level 0: the low-pass heights that slopes are made from. Only edits need them kept.
struct SmoothedTile {
    SampleTile samples;
    HoleCells holes;
};

/// Edits leave **decals**, in virtual textures with a texel for each sample. The first has the scorch in its
/// first channel, and each of the next four the paint of four layers. The last four hold paint that no layer
/// shows.
inline constexpr int scorch_plane = 0;
inline constexpr int first_paint_plane = 1;
inline constexpr int first_hidden_plane = 5;
inline constexpr int decal_planes = 9;

/// A part of a virtual texture. Beyond the virtual texture it repeats its edge.
struct Page {
    std::array<glm::u8vec4, std::size_t{shader::page_texels} * shader::page_texels> texels;
};

/// How far detail displacement raises 256x256 cells of its lattice, at their corners.
struct DisplacementTile {
    std::array<float, std::size_t{shader::page_texels} * shader::page_texels> rise_m;
    std::array<shader::DisplacementError, shader::displacement_error_count> errors;
};

/// Enough to decide whether a view needs a tile without reading it. All in height steps.
struct TileSummary {
    std::int32_t low = max_code;
    std::int32_t high = -max_code;
    std::int32_t error = 0;  ///< The greatest of either kind among its patches.
    /// The same, and the bounds of the reach, for the parents of its patches.
    std::int32_t parent_error = 0;
    std::int32_t parent_reach_low = max_code;
    std::int32_t parent_reach_high = -max_code;

    void add_patch(const shader::PatchRecord& patch) {
        low = std::min(low, patch.low);
        high = std::max(high, patch.high);
        error = std::max({error, patch.own_error, patch.inherited_error});
    }

    void add_parent(const shader::PatchRecord& parent) {
        parent_error = std::max({parent_error, parent.own_error, parent.inherited_error});
        parent_reach_low = std::min(parent_reach_low, parent.reach_low);
        parent_reach_high = std::max(parent_reach_high, parent.reach_high);
    }
};

}  // namespace talus
