#pragma once

#include <span>
#include <vector>

#include "lod/view_constants.hpp"

namespace talus {

/// The tiles that the heat map measures against: those in view, down to where a level is within 1/32 of the
/// pixel error of the surface. If they do not all fit, the finest are left out.
class ReferenceSelection {
public:
    /// Adds them to `stored_tiles`, up to `max_tiles` in all.
    void select(const WorldData& world, const shader::ViewConstants& constants, int max_tiles,
                std::vector<int>& stored_tiles);

    /// For each of the world's tiles: its own index if it is among the stored ones, or else `no_tile`.
    std::span<shader::uint> pages() { return pages_; }

private:
    std::vector<TileKey> keys_;
    std::vector<shader::uint> pages_;
};

}  // namespace talus
