#pragma once

#include <functional>

#include "inputs/load_log.hpp"
#include "talus/edits.hpp"
#include "talus/setting.hpp"
#include "talus/world.hpp"

namespace talus::tool {

/// Reads any file that the edit names, and looks its layer up in the world. It may throw.
using MakeEdit = std::function<Edit(const World& world, LoadLog& log)>;

/// One flag of `talus edit`.
struct PlannedEdit {
    Setting flag;
    MakeEdit make;
};

}  // namespace talus::tool
