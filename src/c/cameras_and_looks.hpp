#pragma once

#include "talus/camera.hpp"
#include "talus/live_world.hpp"
#include "talus/look.hpp"
#include "talus/talus.h"

namespace talus::c {

Camera read_camera(const talus_camera* camera);
DepthRange read_depth_range(const talus_depth_range& range);
/// The one that it was baked with, or else the default one. No edit changes it.
Look look_of(const LiveWorld& world);
/// Null stands for `worlds_look`. It reuses the memory of `own`, so that a steady frame allocates nothing.
void read_look(const talus_look* look, const Look& worlds_look, Look& own);

}  // namespace talus::c
