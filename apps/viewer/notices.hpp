#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <string>

#include "talus/result.hpp"

namespace talus::viewer {

struct Notice {
    std::string text;
    bool is_problem = false;
    std::chrono::steady_clock::time_point expires;
};

/// What the viewer has to tell: shown in the window for a while, and passed to a listener.
class Notices {
public:
    using Listener = std::function<void(const Notice&)>;

    explicit Notices(Listener listener = {}) : listener_(std::move(listener)) {}

    void tell(std::string text);
    /// A problem stays for longer.
    void warn(const Error& problem);

    void dismiss() { shown_.clear(); }
    /// Once a file loads, what was wrong with it is no longer true.
    void dismiss_problems();
    /// Oldest first.
    const std::deque<Notice>& current();

private:
    void add(Notice notice);

    Listener listener_;
    std::deque<Notice> shown_;
};

}  // namespace talus::viewer
