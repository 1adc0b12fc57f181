#pragma once

// From flags to cameras.

#include <vector>

#include "options.hpp"

namespace talus::tool {

/// The view that a scene gives. Without a target it looks at the map's centre; without an eye, one is picked.
LookAt given_view(const World& world, const Scene& scene);

/// The vertical field of view that is drawn, which a focal length decides if there is one.
double fov_degrees_of(const LookAt& view);

struct TimedView {
    double time_s;  ///< With --time added.
    LookAt look_at;
};

/// The rows of --camera-path, with the other camera flags. None without that flag.
std::vector<TimedView> views_along_path(const Options& options);

}  // namespace talus::tool
