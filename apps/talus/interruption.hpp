#pragma once

#include <vector>

namespace talus::tool {

/// While one lives, Ctrl-C, a request to end and a closed pipe are only noted, so that the work can stop by
/// itself and remove its temporary files. Only one may live at a time.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    /// A signal that was noted now takes its course.
    ~Interruption();

    /// Whether the tool has been asked to stop.
    bool requested() const;

private:
    std::vector<int> watched_;
};

}  // namespace talus::tool
