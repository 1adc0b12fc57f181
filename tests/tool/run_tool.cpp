#include "tool/run_tool.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>

#include "support/files.hpp"

namespace talus::test {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
    std::vector<std::string> environment = changes;
    for (char** entry = environ; *entry; ++entry) {
        const std::string_view own = *entry;
        const auto replaces_own = [&](const std::string& change) {
            return change.starts_with(own.substr(0, own.find('=') + 1));
        };
        if (std::ranges::none_of(changes, replaces_own)) environment.emplace_back(own);
    }
    return environment;
}

bool has_ended(pid_t child) {
    siginfo_t info{};
    return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child;
}

void signal_while_writing(pid_t child, const RunSettings& settings) {
    const auto is_temporary = [](const auto& entry) { return entry.path().extension() == ".partial"; };
    while (!has_ended(child) &&
           std::ranges::none_of(std::filesystem::directory_iterator(settings.folder), is_temporary))
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    kill(child, settings.signal_while_writing);
}

}  // namespace

ToolRun run_tool(const Arguments& arguments, const RunSettings& settings) {
    const ScratchFolder streams;
    const std::filesystem::path out = settings.out_file.empty() ? streams / "out" : settings.out_file;
    const std::filesystem::path err = streams / "err";
    Arguments command = Arguments{TALUS_TOOL} + arguments;
    std::vector<std::string> environment = environment_with(settings.environment);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, settings.folder.c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);

    // The tool must cope with signals as a shell leaves them, whichever ones the test ignores.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    pid_t child = 0;
    const int error = posix_spawn(&child, TALUS_TOOL, &actions, &attributes, null_terminated(command).data(),
                                  null_terminated(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " TALUS_TOOL);

    if (settings.signal_while_writing != 0) signal_while_writing(child, settings);
    int status = 0;
    if (waitpid(child, &status, 0) < 0) throw std::system_error(errno, std::generic_category(), "waitpid");
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            settings.out_file.empty() ? read_file(out) : "", read_file(err)};
}

std::string output_of(const Arguments& arguments, const RunSettings& settings) {
    const ToolRun run = run_tool(arguments, settings);
    if (run.status != 0) throw std::runtime_error("status " + std::to_string(run.status) + ": " + run.err);
    return run.out;
}

Arguments operator+(Arguments first, const Arguments& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

}  // namespace talus::test
