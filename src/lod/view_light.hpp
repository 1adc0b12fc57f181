#pragma once

#include <optional>

#include "lod/view_constants.hpp"

namespace talus {

/// Turns a look into a view's light and materials.
class ViewLighting {
public:
    /// The camera is on the map.
    void describe(const WorldData& world, const Camera& camera, const Look& look,
                  shader::ViewConstants& constants);

private:
    std::optional<double> sun_elevation_degrees_;
    shader::ViewLight daylight_{};  // For that elevation. Summing the sky takes some 30 microseconds.
};

}  // namespace talus
