#pragma once

#include "talus/legend.hpp"

namespace talus {

/// Draws into the bottom left corner of the picture's colour, at a size that suits the picture. It draws
/// nothing, and returns false, if the legend is empty or would cover more than a quarter of the picture. In
/// talus::pictures.
bool draw_legend(Picture& picture, const Legend& legend);

}  // namespace talus
