#include "viewer/window/event_queue.hpp"

#include <algorithm>

#include <GLFW/glfw3.h>

namespace talus::viewer {
namespace {

/// A dialog is laid out, its field asks for the focus, gets it, and claims the keyboard: a frame each.
constexpr int frames_to_move_focus = 4;

bool is_key_press(const Event& event) {
    return event.kind == Event::Kind::key && event.down;
}

bool may_move_focus(const Event& event, bool typing) {
    if (!is_key_press(event)) return event.kind == Event::Kind::button;
    if (!typing) return (event.modifiers & GLFW_MOD_CONTROL) != 0;
    return event.code == GLFW_KEY_ENTER || event.code == GLFW_KEY_KP_ENTER || event.code == GLFW_KEY_ESCAPE;
}

}  // namespace

std::vector<Event> EventQueue::take(bool typing) {
    frames_until_focus_ = std::max(frames_until_focus_ - 1, 0);
    std::vector<Event> taken;
    while (!events_.empty() && !must_wait(events_.front(), taken)) {
        const Event& event = taken.emplace_back(std::move(events_.front()));
        events_.pop_front();
        if (may_move_focus(event, typing)) {
            frames_until_focus_ = frames_to_move_focus;
            break;
        }
        if (typing && is_key_press(event)) break;
    }
    return taken;
}

bool EventQueue::must_wait(const Event& event, const std::vector<Event>& taken) const {
    if (frames_until_focus_ > 0 && (is_key_press(event) || event.kind == Event::Kind::text)) return true;
    return std::ranges::any_of(taken, [&](const Event& earlier) {
        // A slider must see where a drag ended before it sees the release.
        if (event.kind == Event::Kind::button) return earlier.kind == Event::Kind::pointer;
        // A field ignores letters in a frame in which Ctrl is down.
        if (is_key_press(event) && earlier.kind == Event::Kind::text) return true;
        return event.kind == Event::Kind::key && earlier.kind == event.kind && earlier.code == event.code;
    });
}

}  // namespace talus::viewer
