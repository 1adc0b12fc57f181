#pragma once

#include <filesystem>
#include <variant>
#include <vector>

#include "contender.hpp"

namespace talus::compare {

struct Options {
    std::filesystem::path world;
    ContenderSettings settings;
    std::vector<std::string> only;   ///< Empty for all.
    std::filesystem::path pictures;  ///< A folder; empty for none.
    int rounds = 9;
    bool json = false;
};

/// The command line asked for help or was wrong, and that has been printed.
struct Exit {
    int status = 0;
};

std::variant<Options, Exit> parse_command_line(int argument_count, char** arguments);

}  // namespace talus::compare
