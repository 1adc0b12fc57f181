#pragma once

// What is drawn over the terrain besides the two panels.

#include "talus/legend.hpp"
#include "viewer/document/document.hpp"

namespace talus::viewer {

/// Gives the height that it takes, with a gap above.
float show_legend(const Legend& legend);
void show_notices(const std::deque<Notice>& notices);
/// A line at the top for each state that the user should not forget. `recorded_s` is empty unless recording.
void show_status(const Document& document, std::optional<double> recorded_s);
void show_keys(bool& open);
/// Marks where the frozen camera is, and what it sees.
void show_frustum(const Camera& camera, const Camera& frozen);

}  // namespace talus::viewer
