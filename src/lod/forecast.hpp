#pragma once

#include "lod/frame_plan.hpp"

namespace talus {

/// The tiles that a camera would need, from the directory alone.
class Forecast {
public:
    enum class Reach : std::uint8_t {
        exact,
        generous,    ///< Also those that a camera near by, or turned a little, would need.
        all_around,  ///< Whichever way it turned.
    };

    /// Adds to `tiles`, up to `most` in all, those that are neither there nor on the GPU, coarse before fine.
    void add(const TileProvider& provider, const FrameRequest& request, const Camera& camera, Reach reach,
             TileKind kind, std::size_t most, std::vector<TileId>& tiles);

private:
    std::span<const int> height_tiles(const TileProvider& provider, const FrameRequest& request,
                                      const Camera& camera, double margin, shader::ViewConstants constants);

    TileSelection by_error_;
    SlopeSelection by_distance_;
    std::vector<shader::ViewTile> grid_;
    std::vector<int> grid_tiles_;
};

}  // namespace talus
