#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "talus/camera.hpp"
#include "talus/rendering.hpp"
#include "talus/world.hpp"

namespace talus {

/// A view that shows a world well: across its strongest relief, with the sun to one side, and with as
/// little of the map's edge as can be managed.
[[nodiscard]] Result<LookAt> pick_viewpoint(const World& world, const Look& look = {});

struct NamedViewpoint {
    std::string name;
    LookAt look_at;
};

/// Views that are hard on a terrain renderer: from head height to far overhead, from off the map, straight
/// down and up the steepest slope, at 10 to 100 degrees. The same seed gives the same views.
[[nodiscard]] Result<std::vector<NamedViewpoint>> hard_viewpoints(const World& world, int count,
                                                                  std::uint32_t seed);

/// A lap of the map, a little above the highest ground near by, in evenly spaced frames.
[[nodiscard]] Result<std::vector<LookAt>> plan_flight(const World& world, int frame_count);

}  // namespace talus
