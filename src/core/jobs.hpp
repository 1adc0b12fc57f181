#pragma once

// All that the libraries do on other threads goes through here. Whoever waits for work also takes part in it,
// so nothing deadlocks when loops nest or when no job ever starts.

#include <cstdint>
#include <functional>
#include <memory>

#include "talus/job_system.hpp"

namespace talus {

/// At least 1.
int core_count();

enum class JobKind : std::uint8_t {
    computing,
    blocking,  ///< It mostly waits for a disk or a server, and so must not keep a core's thread.
};

/// The host's job system, or else threads of its own. Copies share those, and the last to go must not be in
/// one of their jobs. Any thread may call it.
class Jobs {
public:
    explicit Jobs(JobSystem host = {}, int blocking_threads = 1, int cores = core_count());

    /// How many threads a loop is spread over.
    int cores() const { return cores_; }

    /// False if the job was refused. It must not throw. It may start late or never, so it must own what it
    /// uses.
    bool try_start(JobKind kind, const auto& job) const noexcept {
        try {
            start(kind, job);
            return true;
        } catch (...) {
            return false;
        }
    }

private:
    struct Runner;

    void start(JobKind kind, std::function<void()> job) const;

    std::shared_ptr<Runner> runner_;
    int cores_;
};

/// Calls `body` for each index below `count`, on this thread and others, and returns when all are done. If
/// calls throw, the remaining indices are dropped and the exception of the lowest index comes out here.
///
/// While this thread has only to wait for the others, it calls `poll` every 20 ms. That may throw too.
void parallel_for(const Jobs& jobs, int count, const std::function<void(int)>& body,
                  const std::function<void()>& poll = {});

class SharedLoop;

/// One piece of work at a time, which goes on while its owner does something else.
class Task {
public:
    Task(Jobs jobs, JobKind kind);
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    /// Waits for work that has started, and drops work that has not.
    ~Task();

    /// It first waits for the work before.
    void start(std::function<void()> work);
    /// Does the work here if it has not started. Its exception comes out here.
    void wait();

private:
    Jobs jobs_;
    JobKind kind_;
    std::function<void(int)> body_;
    std::shared_ptr<SharedLoop> loop_;
};

}  // namespace talus
