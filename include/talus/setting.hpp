#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "talus/result.hpp"

namespace talus {

/// One setting as the command line has it: {"max-triangles", "300000"}.
struct Setting {
    std::string name;
    std::string text;

    bool operator==(const Setting&) const = default;
};

// For a program's own flags, so that they are read and refused as a scene's settings are.

[[nodiscard]] Result<double> read_number(const Setting& setting, double low, double high);
[[nodiscard]] Result<std::int64_t> read_whole_number(const Setting& setting, std::int64_t low,
                                                     std::int64_t high);
/// The index of the name that the text gives.
[[nodiscard]] Result<std::size_t> read_choice(const Setting& setting, const std::vector<std::string>& names);

}  // namespace talus
