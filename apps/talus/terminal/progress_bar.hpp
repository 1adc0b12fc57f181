#pragma once

#include <chrono>
#include <string>

#include "talus/height_source.hpp"

namespace talus::tool {

/// One line on standard error that is drawn over itself, and wiped at the end. Nothing unless that is a
/// terminal.
class ProgressBar {
public:
    /// `work` names the stage that is no survey.
    explicit ProgressBar(const char* work = "baking");
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(const Progress& progress);

private:
    using Clock = std::chrono::steady_clock;

    const char* work_;
    bool is_terminal_;
    std::string drawn_;
    /// Where the pass was, and when, as it began or resumed. Its rate is measured from there.
    Progress pass_start_;
    Clock::time_point pass_start_time_ = Clock::now();
};

}  // namespace talus::tool
