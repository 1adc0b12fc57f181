#pragma once

#include "support/process.hpp"
#include "viewer/screen.hpp"

namespace talus::test {

/// An X server with a window manager, for one test alone.
class VirtualDesktop {
public:
    VirtualDesktop();

    /// What makes a program open its windows here.
    std::string environment() const { return "DISPLAY=" + name_; }
    /// Runs a program here to its end, and gives its output. It must succeed.
    std::string run(const Arguments& command) const;
    const Screen& screen() const { return screen_; }

private:
    Process server_;
    std::string name_;
    Screen screen_;
    Process window_manager_;
};

}  // namespace talus::test
