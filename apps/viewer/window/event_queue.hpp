#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <vector>

#include <glm/vec2.hpp>

namespace talus::viewer {

struct Event {
    enum class Kind : std::uint8_t { key, button, text, pointer, pointer_left, wheel, drop };

    Kind kind = Kind::key;
    int code = 0;  ///< GLFW's key or button, or a Unicode code point.
    bool down = false;
    int modifiers = 0;
    glm::dvec2 amount{0, 0};  ///< Where the pointer is, or how many notches the wheel turned.
    std::filesystem::path file;
    int label =
        0;  ///< Keys go by their place on a US keyboard. This is the key that has this one's letter there.
};

/// Shares events out among frames. Dear ImGui sees only the state at each frame, and takes a few frames to
/// move the keyboard's focus, so a hand that is quicker than a slow frame would lose clicks and letters.
class EventQueue {
public:
    void push(Event event) { events_.push_back(std::move(event)); }
    bool empty() const { return events_.empty(); }

    /// The next frame's share. `typing` says that a text field has the keyboard.
    std::vector<Event> take(bool typing);

private:
    bool must_wait(const Event& event, const std::vector<Event>& taken) const;

    std::deque<Event> events_;
    int frames_until_focus_ = 0;
};

}  // namespace talus::viewer
