#pragma once

#include <csignal>

namespace talus::tool {

/// While one lives, Ctrl-C and a request to end wait for `check`, so that temporary files get removed. Make
/// it before any thread: they inherit this.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    /// A signal that was held back now takes its course.
    ~Interruption();

    /// Throws if the tool has been asked to stop.
    void check() const;

private:
    sigset_t held_{};
    sigset_t before_{};
};

}  // namespace talus::tool
