#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "core/failure.hpp"
#include "core/grid.hpp"
#include "talus/camera.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus {

/// A coarse copy of a world, small enough to search for places to put a camera. Its positions are the
/// map's own, until `placed` makes them the host's.
class Overview {
public:
    explicit Overview(const World& world) : world_(world), extent_m_(world.info().shape.extent_m()) {
        constexpr int max_cells = 256;
        int level = 0;
        while (std::max(world.info().shape.width - 1, world.info().shape.height - 1) > max_cells << level)
            ++level;
        HeightGrid grid = value_or_fail(world.read_grid(level));
        spacing_m_ = grid.shape.spacing_m;
        codes_ = Grid<std::int32_t>({grid.shape.width, grid.shape.height}, std::move(grid.codes));
    }

    glm::ivec2 size() const { return codes_.size(); }
    glm::dvec2 extent_m() const { return extent_m_; }
    double longer_side_m() const { return std::max(extent_m_.x, extent_m_.y); }
    double relief_m() const { return world_.info().max_m - world_.info().min_m; }
    glm::dvec2 clamp(glm::dvec2 position_m) const { return glm::clamp(position_m, glm::dvec2(0), extent_m_); }
    glm::dvec2 position_m(glm::ivec2 sample) const { return clamp(glm::dvec2(sample) * spacing_m_); }

    double height_m(glm::ivec2 sample) const {
        return world_.info().offset_m + world_.info().step_m * codes_.clamped(sample.x, sample.y);
    }

    double rough_height_m(glm::dvec2 position_m) const {
        return height_m(clamp(position_m) / spacing_m_ + 0.5);
    }

    /// The point of the true surface, with its displacement, nearest to a position.
    glm::dvec3 ground(glm::dvec2 position_m) const {
        const glm::dvec2 on_map = clamp(position_m);
        const auto tile = world_.data().height_tile(world_.data().tile_at(on_map, 0));
        const GridShape& shape = world_.info().shape;
        const glm::dvec2 place =
            glm::min(on_map / shape.spacing_m, glm::dvec2(shape.width - 1, shape.height - 1));
        const double rise_m =
            world_.data().appearance().displaces() ? world_.data().probe().rise_m(place) : 0;
        return {on_map.x, world_.data().height_m(tile->samples, 0, on_map) + rise_m, on_map.y};
    }

    LookAt placed(LookAt view) const {
        view.eye_m += world_.info().origin_m;
        view.target_m += world_.info().origin_m;
        return view;
    }

private:
    const World& world_;
    glm::dvec2 extent_m_;
    glm::dvec2 spacing_m_{1, 1};
    Grid<std::int32_t> codes_;
};

}  // namespace talus
