#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace talus {

/// Runs jobs in order on threads that start as they are needed and end when they have been idle for a while,
/// so that a world at rest holds none. Any thread may call it.
class ThreadPool {
public:
    explicit ThreadPool(int most_threads,
                        std::chrono::milliseconds most_idle = std::chrono::milliseconds(500))
        : most_threads_(most_threads), most_idle_(most_idle) {}
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    /// Waits for the jobs that have started, and drops the rest.
    ~ThreadPool();

    /// The job must not throw. If this does, the job will not run.
    void run(std::function<void()> job);

    int thread_count() const;

private:
    using Threads = std::list<std::jthread>;

    void serve(Threads::iterator own);

    int most_threads_;
    std::chrono::milliseconds most_idle_;
    mutable std::mutex mutex_;
    std::condition_variable has_changed_;
    std::deque<std::function<void()>> jobs_;
    int idle_threads_ = 0;
    bool is_closing_ = false;
    Threads threads_;
    Threads ended_;  // The last that ended. No thread can join itself, so the next to end does.
};

}  // namespace talus
