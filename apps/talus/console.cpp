#include "console.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/core.h>

namespace talus::tool {

void print_result(const std::string& line) {
    if (std::puts(line.c_str()) == EOF || std::fflush(stdout) != 0)
        throw std::runtime_error(fmt::format("cannot write to standard output: {}; send it somewhere else",
                                             std::generic_category().message(errno)));
}

void print_message(const char* kind, std::string message) {
    std::ranges::replace_if(message, [](unsigned char c) { return c < ' '; }, ' ');
    std::fprintf(stderr, "talus: %s: %s\n", kind, message.c_str());
}

}  // namespace talus::tool
