#include "core/workers.hpp"

namespace talus {

void Workers::run(std::function<void()> job) {
    {
        const std::scoped_lock lock(mutex_);
        if (std::ssize(jobs_) >= idle_threads_ && std::ssize(threads_) < most_threads_)
            threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
        jobs_.push_back(std::move(job));
    }
    has_job_.notify_one();
}

void Workers::serve(const std::stop_token& stop) {
    while (true) {
        std::unique_lock lock(mutex_);
        ++idle_threads_;
        has_job_.wait(lock, stop, [&] { return !jobs_.empty(); });
        if (stop.stop_requested()) return;
        --idle_threads_;
        const std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
    }
}

}  // namespace talus
