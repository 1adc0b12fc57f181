#include "core/jobs.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <stdexcept>
#include <utility>

#include "core/home_process.hpp"
#include "core/thread_pool.hpp"

namespace talus {

/// A loop's indices, which threads take one by one. Its jobs share it, since they may start after it has
/// ended; they then find no index, and leave `body` alone.
class SharedLoop {
public:
    SharedLoop(int count, const std::function<void(int)>& body) : count_(count), body_(&body) {}

    void take_part() noexcept {
        {
            const std::scoped_lock lock(mutex_);
            if (next_ >= count_) return;
            ++working_;
        }
        for (int index = next_++; index < count_; index = next_++) attempt(index, [&] { (*body_)(index); });
        const std::scoped_lock lock(mutex_);
        if (--working_ == 0) is_idle_.notify_all();
    }

    /// Drops the indices that are left, and waits for those that are not. Returns the first failure.
    std::exception_ptr close(const std::function<void()>& poll = {}) noexcept {
        next_ = count_;
        std::unique_lock lock(mutex_);
        const auto is_over = [&] { return working_ == 0; };
        while (poll && !is_idle_.wait_for(lock, std::chrono::milliseconds(20), is_over)) {
            lock.unlock();
            attempt(count_, poll);
            lock.lock();
        }
        is_idle_.wait(lock, is_over);
        return std::exchange(failure_, nullptr);
    }

private:
    /// Indices are taken in order, so every one below a failure is tried, whatever the number of threads.
    void attempt(int index, const auto& call) {
        try {
            call();
        } catch (...) {
            next_ = count_;
            const std::scoped_lock lock(mutex_);
            if (failure_ && failed_index_ <= index) return;
            failure_ = std::current_exception();
            failed_index_ = index;
        }
    }

    int count_;
    const std::function<void(int)>* body_;
    std::atomic<int> next_ = 0;
    std::mutex mutex_;
    std::condition_variable is_idle_;
    int working_ = 0;
    std::exception_ptr failure_;
    int failed_index_ = 0;
};

int core_count() {
    return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

struct Jobs::Runner {
    Runner(JobSystem given, int blocking_threads, int cores)
        : host(std::move(given)), computing(cores), blocking(blocking_threads) {}

    HomeProcess home;
    JobSystem host;
    ThreadPool computing;
    ThreadPool blocking;
};

Jobs::Jobs(JobSystem host, int blocking_threads, int cores)
    : runner_(make_shared_at_home<Runner>(std::move(host), blocking_threads, cores)), cores_(cores) {}

void Jobs::start(JobKind kind, std::function<void()> job) const {
    if (!runner_->home.is_here()) throw std::runtime_error("a forked child has none of these threads");
    if (runner_->host) {
        runner_->host(std::move(job));
    } else {
        (kind == JobKind::computing ? runner_->computing : runner_->blocking).run(std::move(job));
    }
}

void parallel_for(const Jobs& jobs, int count, const std::function<void(int)>& body,
                  const std::function<void()>& poll) {
    if (count <= 1) {
        if (count == 1) body(0);
        return;
    }
    const auto loop = std::make_shared<SharedLoop>(count, body);
    for (int helpers = std::min(count, jobs.cores()) - 1; helpers > 0; --helpers)
        if (!jobs.try_start(JobKind::computing, [loop] { loop->take_part(); })) break;
    loop->take_part();
    if (const std::exception_ptr failure = loop->close(poll)) std::rethrow_exception(failure);
}

Task::Task(Jobs jobs, JobKind kind) : jobs_(std::move(jobs)), kind_(kind) {}

Task::~Task() {
    if (loop_) loop_->close();
}

void Task::start(std::function<void()> work) {
    wait();
    body_ = [own = std::move(work)](int /*index*/) { own(); };
    loop_ = std::make_shared<SharedLoop>(1, body_);
    jobs_.try_start(kind_, [loop = loop_] { loop->take_part(); });
}

void Task::wait() {
    const std::shared_ptr<SharedLoop> loop = std::exchange(loop_, nullptr);
    if (!loop) return;
    loop->take_part();
    const std::exception_ptr failure = loop->close();
    body_ = nullptr;
    if (failure) std::rethrow_exception(failure);
}

}  // namespace talus
