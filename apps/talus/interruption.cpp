#include "interruption.hpp"

#include <algorithm>
#include <csignal>

namespace talus::tool {
namespace {

/// A signal's own disposition records that it came. Blocking signals instead would miss the threads that
/// exist already, such as those of a BLAS that GDAL loads.
void ignore_from_now(int signal) {
    std::signal(signal, SIG_IGN);
}

bool is_ignored(int signal) {
    struct sigaction action{};
    return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

Interruption::Interruption() : watched_{SIGINT, SIGTERM, SIGHUP, SIGPIPE} {
    std::erase_if(watched_, is_ignored);  // As under nohup. They stay so.
    struct sigaction action{};
    action.sa_handler = ignore_from_now;
    for (const int signal : watched_) sigaction(signal, &action, nullptr);
}

Interruption::~Interruption() {
    for (const int signal : watched_)
        if (std::signal(signal, SIG_DFL) == SIG_IGN) std::raise(signal);
}

bool Interruption::requested() const {
    return std::ranges::any_of(watched_, is_ignored);
}

}  // namespace talus::tool
