#pragma once

#include "options.hpp"

namespace talus::tool {

struct Invocation {
    void (*command)(const Options&) = nullptr;  ///< Null once help or the version has been printed.
    Options options;
};

Invocation parse_command_line(int argument_count, const char* const* arguments);

}  // namespace talus::tool
