#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace talus {

/// Runs jobs in order on a few threads, which start as they are needed. Jobs that have not started when it is
/// destroyed are dropped.
class Workers {
public:
    explicit Workers(int most_threads) : most_threads_(most_threads) {}

    void run(std::function<void()> job);

private:
    void serve(const std::stop_token& stop);

    int most_threads_;
    std::mutex mutex_;
    std::condition_variable_any has_job_;
    std::deque<std::function<void()>> jobs_;
    int idle_threads_ = 0;
    std::vector<std::jthread> threads_;  // Last, so that they end first.
};

}  // namespace talus
