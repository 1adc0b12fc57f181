#include "core/thread_pool.hpp"

#include <utility>

namespace talus {

ThreadPool::~ThreadPool() {
    {
        const std::scoped_lock lock(mutex_);
        is_closing_ = true;
    }
    has_changed_.notify_all();
    threads_.clear();
    ended_.clear();
}

void ThreadPool::run(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    if (is_closing_) return;
    if (std::ssize(jobs_) >= idle_threads_ && std::ssize(threads_) < most_threads_) {
        Threads started(1);
        started.front() = std::jthread([this, own = started.begin()] { serve(own); });
        threads_.splice(threads_.end(), started);
        ++idle_threads_;
    }
    jobs_.push_back(std::move(job));
    has_changed_.notify_one();
}

int ThreadPool::thread_count() const {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(threads_.size());
}

void ThreadPool::serve(Threads::iterator own) {
    Threads earlier;  // Joined once the lock is free.
    std::unique_lock lock(mutex_);
    while (has_changed_.wait_for(lock, most_idle_, [&] { return is_closing_ || !jobs_.empty(); })) {
        if (is_closing_) return;
        --idle_threads_;
        std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        std::exchange(job, nullptr)();
        lock.lock();
        ++idle_threads_;
    }
    --idle_threads_;
    earlier.swap(ended_);
    ended_.splice(ended_.end(), threads_, own);
}

}  // namespace talus
