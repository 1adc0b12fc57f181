#pragma once

#include <string>

#include <fmt/core.h>

namespace talus::tool {

/// A line of results, to standard output. Throws if it cannot be written.
void print_result(const std::string& line);

template <class... Arguments>
void print_line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    print_result(fmt::format(format, std::forward<Arguments>(arguments)...));
}

/// With a space for each control character.
std::string on_one_line(std::string text);

/// One line to standard error, whatever characters a file's name has put in it.
void print_message(const char* kind, const std::string& message);

}  // namespace talus::tool
