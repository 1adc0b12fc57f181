#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>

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

}  // namespace

Arguments operator+(Arguments first, const Arguments& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

Process::Process(Arguments command, const ProcessSettings& settings) {
    const std::filesystem::path out = settings.out_file.empty() ? streams_ / "out" : settings.out_file;
    const std::filesystem::path err = streams_ / "err";
    std::vector<std::string> environment = environment_with(settings.environment);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, settings.folder.c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);

    // A program must cope with signals as a shell leaves them, whichever ones the test ignores.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    const int error = posix_spawnp(&id_, command.at(0).c_str(), &actions, &attributes,
                                   null_terminated(command).data(), null_terminated(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

Process::~Process() {
    if (status_) return;
    signal(SIGTERM);
    waitpid(id_, nullptr, 0);
}

bool Process::has_ended() const {
    siginfo_t info{};
    return status_ || waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == id_;
}

std::vector<std::filesystem::path> Process::open_files() const {
    namespace fs = std::filesystem;
    std::vector<fs::path> files;
    // It may close one, or end, at any moment.
    std::error_code error;
    for (fs::directory_iterator entry("/proc/" + std::to_string(id_) + "/fd", error);
         entry != fs::directory_iterator(); entry.increment(error))
        files.push_back(fs::read_symlink(*entry, error));
    return files;
}

void Process::signal(int number) const {
    if (!status_) kill(id_, number);
}

int Process::wait() {
    if (status_) return *status_;
    int status = 0;
    if (waitpid(id_, &status, 0) < 0) throw std::system_error(errno, std::generic_category(), "waitpid");
    return status_.emplace(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

}  // namespace talus::test
