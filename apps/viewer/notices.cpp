#include "viewer/notices.hpp"

namespace talus::viewer {

void Notices::tell(std::string text) {
    add({std::move(text), false, std::chrono::steady_clock::now() + std::chrono::seconds(6)});
}

void Notices::warn(const Error& problem) {
    add({problem.message, true, std::chrono::steady_clock::now() + std::chrono::seconds(30)});
}

void Notices::add(Notice notice) {
    constexpr std::size_t most_shown = 3;
    // A slider that is held on a refused value is refused in every frame.
    const bool repeats =
        std::erase_if(shown_, [&](const Notice& older) { return older.text == notice.text; }) > 0;
    if (listener_ && !(repeats && notice.is_problem)) listener_(notice);
    shown_.push_back(std::move(notice));
    if (shown_.size() > most_shown) shown_.pop_front();
}

void Notices::dismiss_problems() {
    std::erase_if(shown_, [](const Notice& notice) { return notice.is_problem; });
}

const std::deque<Notice>& Notices::current() {
    std::erase_if(shown_, [now = std::chrono::steady_clock::now()](const Notice& notice) {
        return notice.expires < now;
    });
    return shown_;
}

}  // namespace talus::viewer
