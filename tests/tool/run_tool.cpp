#include "tool/run_tool.hpp"

#include <algorithm>
#include <thread>

namespace talus::test {
namespace {

void signal_while_writing(const Process& tool, const RunSettings& settings) {
    const auto is_temporary = [folder = canonical(settings.folder)](const std::filesystem::path& file) {
        return file.parent_path() == folder &&
               (file.string().ends_with(" (deleted)") || file.extension() == ".partial");
    };
    while (!tool.has_ended() && std::ranges::none_of(tool.open_files(), is_temporary))
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    tool.signal(settings.signal_while_writing);
}

}  // namespace

std::filesystem::path tool_path() {
    return TALUS_TOOL;
}

ToolRun run_tool(const Arguments& arguments, const RunSettings& settings) {
    Process tool(Arguments{tool_path()} + arguments,
                 {settings.folder, settings.environment, settings.out_file});
    if (settings.signal_while_writing != 0) signal_while_writing(tool, settings);
    const int status = tool.wait();
    return {status, settings.out_file.empty() ? tool.out() : "", tool.err()};
}

std::string output_of(const Arguments& arguments, const RunSettings& settings) {
    const ToolRun run = run_tool(arguments, settings);
    if (run.status != 0) throw std::runtime_error("status " + std::to_string(run.status) + ": " + run.err);
    return run.out;
}

}  // namespace talus::test
