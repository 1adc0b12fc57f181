#include "terminal/console.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "errors.hpp"

namespace talus::tool {

void print_result(const std::string& line) {
    if (std::puts(line.c_str()) == EOF || std::fflush(stdout) != 0)
        fail("cannot write to standard output: {}; send it somewhere else",
             std::generic_category().message(errno));
}

std::string on_one_line(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
    return text;
}

void print_message(const char* kind, const std::string& message) {
    std::fprintf(stderr, "talus: %s: %s\n", kind, on_one_line(message).c_str());
}

}  // namespace talus::tool
