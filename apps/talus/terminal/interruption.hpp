#pragma once

#include <memory>
#include <vector>

#include "talus/reader.hpp"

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

/// Its reads give up once an `Interruption` that starts later has noted a signal.
std::shared_ptr<const Reader> interruptible(std::shared_ptr<const Reader> reader);

}  // namespace talus::tool
