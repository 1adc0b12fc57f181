#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace talus::test {

using Arguments = std::vector<std::string>;

struct RunSettings {
    std::filesystem::path folder = ".";    ///< Where the tool runs.
    std::vector<std::string> environment;  ///< Each NAME=VALUE adds to or replaces the test's own.
    std::filesystem::path out_file;        ///< Takes the standard output, instead of `ToolRun::out`.
    int signal_while_writing = 0;          ///< Sent as soon as a temporary file appears in `folder`.
};

struct ToolRun {
    int status = 0;  ///< After a signal, 128 plus its number.
    std::string out;
    std::string err;
};

/// Runs the built `talus` to its end, with no shell and nothing on its standard input.
ToolRun run_tool(const Arguments& arguments, const RunSettings& settings = {});

/// The standard output of a run that must succeed. Any other status fails the test with the tool's message.
std::string output_of(const Arguments& arguments, const RunSettings& settings = {});

Arguments operator+(Arguments first, const Arguments& more);

}  // namespace talus::test
