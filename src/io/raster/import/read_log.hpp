#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace talus {

/// Where the reading of pictures leaves its traces.
struct ReadLog {
    std::vector<std::string>& notes;            ///< What was assumed, for the user to read.
    std::vector<std::filesystem::path>& files;  ///< Every file on the disk that was read.
};

}  // namespace talus
