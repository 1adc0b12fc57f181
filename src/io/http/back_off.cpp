#include "io/http/back_off.hpp"

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "core/failure.hpp"

namespace talus::http {

BackOff::Clock::time_point BackOff::after(double time_s) {
    // The clock counts nanoseconds in 64 bits, and a server may name any number.
    constexpr double longest_s = 1e9;
    return Clock::now() +
           std::chrono::ceil<Clock::duration>(std::chrono::duration<double>(std::min(time_s, longest_s)));
}

void BackOff::check() const {
    const std::scoped_lock lock(mutex_);
    if (Clock::now() < pause_end_) throw Failure(failure_);
}

void BackOff::wait(double least_s, const std::stop_token& stop) const {
    const Clock::time_point least = after(least_s);
    std::condition_variable_any timer;
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested() && Clock::now() < std::max(least, retry_time_))
        timer.wait_until(lock, stop, Clock::time_point(std::max(least, retry_time_)), [] { return false; });
}

void BackOff::note_retry_after(double delay_s) {
    const std::scoped_lock lock(mutex_);
    retry_time_ = std::max(retry_time_, after(delay_s));
}

void BackOff::note_success() {
    const std::scoped_lock lock(mutex_);
    has_failed_ = false;
    pause_s_ = 0;
}

void BackOff::note_failure(Error error, double retry_after_s) {
    const std::scoped_lock lock(mutex_);
    failure_ = std::move(error);
    // One failure may be chance. Requests that ran side by side do not lengthen the pause one by one.
    if (std::exchange(has_failed_, true) && Clock::now() >= pause_end_) {
        pause_s_ = std::clamp(2 * pause_s_, first_pause_s_, 10 * first_pause_s_);
        pause_end_ = after(pause_s_);
    }
    pause_end_ = std::max(pause_end_, after(retry_after_s));
}

}  // namespace talus::http
