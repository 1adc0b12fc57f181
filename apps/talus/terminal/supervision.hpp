#pragma once

#include "terminal/interruption.hpp"
#include "terminal/progress_bar.hpp"

namespace talus::tool {

/// While one lives, a signal stops the work at its next report, so that it can remove its temporary file.
class Supervision {
public:
    explicit Supervision(const char* work = "baking") : bar_(work) {}

    /// False if the work should stop.
    bool report(const Progress& progress) {
        bar_.show(progress);
        return !interruption_.requested();
    }

    ProgressCallback callback() {
        return [this](const Progress& progress) { return report(progress); };
    }

private:
    Interruption interruption_;
    ProgressBar bar_;  // It is wiped before the signal takes its course.
};

}  // namespace talus::tool
