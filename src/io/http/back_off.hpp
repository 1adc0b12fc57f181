#pragma once

#include <chrono>
#include <mutex>
#include <stop_token>

#include "talus/result.hpp"

namespace talus::http {

/// What all of a reader's requests know of its server's troubles: a Retry-After, and a circuit breaker.
/// Without it, every tile that a command needs would go through all of its attempts. Any thread may call it.
class BackOff {
public:
    explicit BackOff(double first_pause_s) : first_pause_s_(first_pause_s) {}

    /// Fails as the last request did, while the server is being left alone.
    void check() const;
    /// Sleeps for that long, or for as long as the server has asked anybody to, or until `stop`.
    void wait(double least_s, const std::stop_token& stop) const;

    void note_retry_after(double delay_s);
    void note_success();
    /// Of a request, after its last attempt.
    void note_failure(Error error, double retry_after_s);

private:
    using Clock = std::chrono::steady_clock;

    static Clock::time_point after(double time_s);

    double first_pause_s_;
    mutable std::mutex mutex_;
    Clock::time_point retry_time_;
    Clock::time_point pause_end_;
    double pause_s_ = 0;
    bool has_failed_ = false;  // Since the last success.
    Error failure_;
};

}  // namespace talus::http
