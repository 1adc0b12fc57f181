#include "terminal/progress_bar.hpp"

#include <unistd.h>

#include <cstdio>

#include <fmt/core.h>

namespace talus::tool {

ProgressBar::ProgressBar(const char* work) : work_(work), is_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
    if (!drawn_.empty()) std::fprintf(stderr, "\r%*s\r", static_cast<int>(drawn_.size()), "");
}

void ProgressBar::show(const Progress& progress) {
    if (!is_terminal_) return;
    if (progress.stage != pass_start_.stage || progress.share == 0) {
        pass_start_ = progress;
        pass_start_time_ = Clock::now();
    }
    constexpr int bar_columns = 30;
    const char* stage = progress.stage == Progress::Stage::building ? work_ : "surveying";
    std::string line = fmt::format("{:9} [{:{}}] {:3}%", stage,
                                   std::string(static_cast<int>(progress.share * bar_columns), '#'),
                                   bar_columns, static_cast<int>(progress.share * 100));

    const double elapsed_s = std::chrono::duration<double>(Clock::now() - pass_start_time_).count();
    if (const double done = progress.share - pass_start_.share; elapsed_s > 2 && done > 0) {
        const auto left_s = static_cast<int>(elapsed_s / done * (1 - progress.share));
        line += fmt::format("  {}:{:02} left", left_s / 60, left_s % 60);
    }
    if (line == drawn_) return;
    // Spaces cover the end of a longer line, on a terminal of any kind.
    std::fprintf(stderr, "\r%-*s", static_cast<int>(drawn_.size()), line.c_str());
    drawn_ = line;
}

}  // namespace talus::tool
