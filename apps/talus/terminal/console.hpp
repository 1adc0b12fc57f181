#pragma once

#include <string>

namespace talus::tool {

/// A line of results, to standard output. Throws if it cannot be written.
void print_result(const std::string& line);

/// With a space for each control character.
std::string on_one_line(std::string text);

/// One line to standard error, whatever characters a file's name has put in it.
void print_message(const char* kind, const std::string& message);

}  // namespace talus::tool
