#pragma once

#include <cstdint>

#include "base/grid.hpp"

namespace talus {

/// Stretches a smooth sheet over the samples that hold `HeightGrid::void_code`. A filled height is an average
/// of known ones, so it makes no pit or tower. At least one sample must be known.
void fill_voids(Grid<std::int32_t>& codes);

}  // namespace talus
