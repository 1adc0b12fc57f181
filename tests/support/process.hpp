#pragma once

#include <sys/types.h>

#include <optional>

#include "support/files.hpp"

namespace talus::test {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments first, const Arguments& more);

struct ProcessSettings {
    std::filesystem::path folder = ".";    ///< Where it runs.
    std::vector<std::string> environment;  ///< Each NAME=VALUE adds to or replaces the test's own.
    std::filesystem::path out_file;        ///< Takes the standard output, instead of `Process::out`.
};

/// A program that runs beside the test, with no shell and nothing on its standard input. It is ended when
/// this is destroyed.
class Process {
public:
    explicit Process(Arguments command, const ProcessSettings& settings = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    bool has_ended() const;
    /// One that has no name ends in " (deleted)".
    std::vector<std::filesystem::path> open_files() const;
    void signal(int number) const;
    /// Its exit status, or 128 plus the number of the signal that ended it.
    int wait();

    /// What it has written so far.
    std::string out() const { return read_file(streams_ / "out"); }
    std::string err() const { return read_file(streams_ / "err"); }

private:
    ScratchFolder streams_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

}  // namespace talus::test
