#pragma once

#include "talus/scene.hpp"

namespace talus::tool {

/// Gathers, over the frames of a scene, what a user may not have meant.
class RenderWarnings {
public:
    explicit RenderWarnings(const Scene& scene)
        : pixel_error_(scene.renderer.pixel_error),
          max_triangles_(drawn_detail(scene).max_triangles),
          max_model_triangles_(drawn_detail(scene).max_model_triangles),
          shows_model_(shows_model(scene)) {}

    void add(const Picture& picture);
    /// To standard error.
    void print() const;

private:
    double pixel_error_;
    std::uint64_t max_triangles_;
    std::uint64_t max_model_triangles_;
    bool shows_model_;

    // Counts of frames.
    std::size_t all_ = 0;
    std::size_t relaxed_ = 0;
    std::size_t beyond_precision_ = 0;
    std::size_t lowered_ = 0;
    std::size_t over_budget_ = 0;
    std::size_t water_over_budget_ = 0;
    std::size_t without_ground_ = 0;
    std::size_t models_lowered_ = 0;
    std::size_t models_over_budget_ = 0;

    double worst_error_px_ = 0;
    double least_detail_scale_ = 1;
    std::uint64_t most_triangles_ = 0;
    std::uint64_t most_water_triangles_ = 0;
    double least_model_scale_ = 1;
    std::uint64_t most_model_triangles_ = 0;
};

}  // namespace talus::tool
