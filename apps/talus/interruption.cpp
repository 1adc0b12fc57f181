#include "interruption.hpp"

#include <array>
#include <stdexcept>

namespace talus::tool {
namespace {

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP};

}  // namespace

Interruption::Interruption() {
    sigemptyset(&held_);
    for (const int signal : stop_signals) {
        // One that is ignored, as under nohup, stays so.
        struct sigaction action{};
        if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&held_, signal);
    }
    pthread_sigmask(SIG_BLOCK, &held_, &before_);
}

Interruption::~Interruption() {
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

void Interruption::check() const {
    sigset_t pending{};
    sigpending(&pending);
    for (const int signal : stop_signals)
        if (sigismember(&held_, signal) == 1 && sigismember(&pending, signal) == 1)
            throw std::runtime_error("interrupted; nothing was written");
}

}  // namespace talus::tool
