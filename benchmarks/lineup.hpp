#pragma once

#include <vector>

#include "contender.hpp"

namespace talus::compare {

struct Entrant {
    std::string name;
    std::unique_ptr<Contender> contender;
};

struct LeftOut {
    std::string name;
    std::string reason;
};

struct Lineup {
    std::vector<Entrant> entrants;
    std::vector<LeftOut> left_out;
};

/// "talus" is the device's default path.
std::vector<std::string> contender_names();

/// The named contenders, all of which must start. With no names: Talus's default path, and those of its other
/// paths and of the baselines that can run here.
Lineup make_lineup(const World& world, const ContenderSettings& settings,
                   const std::vector<std::string>& names);

}  // namespace talus::compare
