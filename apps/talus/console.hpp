#pragma once

#include <string>

namespace talus::tool {

/// A line of results, to standard output. Throws if it cannot be written.
void print_result(const std::string& line);

/// One line to standard error, whatever characters a file's name has put in it.
void print_message(const char* kind, std::string message);

}  // namespace talus::tool
