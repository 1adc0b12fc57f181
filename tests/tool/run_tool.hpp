#pragma once

#include "support/process.hpp"

namespace talus::test {

/// `ProcessSettings`, and one more.
struct RunSettings {
    std::filesystem::path folder = ".";
    std::vector<std::string> environment;
    std::filesystem::path out_file;
    int signal_while_writing = 0;  ///< Sent as soon as it has a temporary file open in `folder`.
};

struct ToolRun {
    int status = 0;  ///< After a signal, 128 plus its number.
    std::string out;
    std::string err;
};

std::filesystem::path tool_path();

/// Runs the built `talus` to its end.
ToolRun run_tool(const Arguments& arguments, const RunSettings& settings = {});

/// The standard output of a run that must succeed. Any other status fails the test with the tool's message.
std::string output_of(const Arguments& arguments, const RunSettings& settings = {});

}  // namespace talus::test
