#pragma once

#include "timing.hpp"

namespace talus::compare {

struct ViewCosts {
    std::string name;
    std::vector<Cost> costs;  ///< In the order of the lineup's entrants.
};

struct Report {
    glm::ivec2 size_px;
    int rounds;
    std::vector<ViewCosts> views;
};

// Both add each contender's sum over the views.
std::string as_table(const Report& report, const Lineup& lineup);
std::string as_json(const Report& report, const Lineup& lineup);

}  // namespace talus::compare
