#include "core/jobs.hpp"

#include <atomic>
#include <latch>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "core/thread_pool.hpp"

namespace talus::test {
namespace {

/// Threads of their own, and hosts that run a job at once, never, or refuse it.
std::vector<Jobs> every_kind_of_jobs() {
    return {Jobs({}, 1, 1),
            Jobs({}, 1, 2),
            Jobs({}, 1, 9),
            Jobs([](const auto& job) { job(); }, 1, 4),
            Jobs([](const auto& /*job*/) {}, 1, 4),
            Jobs([](const auto& /*job*/) { throw std::runtime_error("the queue is full"); }, 1, 4)};
}

std::string failure_of(const std::function<void()>& call) {
    try {
        call();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "none";
}

TEST(ParallelFor, CallsEachIndexOnceHoweverItNestsAndWhoeverRunsItsJobs) {
    for (const Jobs& jobs : every_kind_of_jobs()) {
        std::vector<int> calls(std::size_t{7} * 11 * 13);
        parallel_for(jobs, 7, [&](int a) {
            Task task(jobs, a % 2 == 0 ? JobKind::computing : JobKind::blocking);
            task.start([&] {
                parallel_for(jobs, 11, [&](int b) {
                    parallel_for(jobs, 13, [&](int c) { ++calls[(a * 11 + b) * 13 + c]; });
                });
            });
            task.wait();
        });
        EXPECT_EQ(calls, std::vector<int>(calls.size(), 1));
        parallel_for(jobs, 0, [](int) { ADD_FAILURE(); });
    }
}

TEST(ParallelFor, RunsOnAsManyThreadsAsCoresWhileBlockingJobsWait) {
    std::latch is_over(1);
    const Jobs jobs({}, 4, 4);
    for (int job = 0; job < 8; ++job) EXPECT_TRUE(jobs.try_start(JobKind::blocking, [&] { is_over.wait(); }));
    std::latch all_are_in(4);
    std::vector<std::thread::id> threads(4);
    parallel_for(jobs, 4, [&](int index) {
        threads[index] = std::this_thread::get_id();
        all_are_in.arrive_and_wait();
    });
    is_over.count_down();
    EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), 4);
}

TEST(ParallelFor, ThrowsTheFailureOfTheLowestIndexEvenIfItComesLast) {
    std::latch has_failed(1);
    const auto body = [&](int index) {
        if (index == 1) has_failed.wait();
        if (index == 2) has_failed.count_down();
        if (index > 0) throw std::runtime_error(std::to_string(index));
    };
    EXPECT_EQ(failure_of([&] { parallel_for(Jobs({}, 1, 3), 1000, body); }), "1");

    for (const Jobs& jobs : every_kind_of_jobs()) {
        std::atomic<int> calls = 0;
        const auto from_forty = [&](int index) {
            ++calls;
            if (index >= 40) throw std::runtime_error(std::to_string(index));
        };
        EXPECT_EQ(failure_of([&] { parallel_for(jobs, 1000, from_forty); }), "40");
        EXPECT_LE(calls, 40 + jobs.cores());
    }
}

TEST(ParallelFor, PollsOnItsOwnThreadAndStillWaitsWhenThatFails) {
    const std::thread::id own = std::this_thread::get_id();
    std::latch both_are_in(2);
    std::atomic<int> polls = 0;
    bool has_ended = false;
    const auto body = [&](int /*index*/) {
        both_are_in.arrive_and_wait();
        if (std::this_thread::get_id() == own) return;
        while (polls < 2) std::this_thread::yield();
        has_ended = true;
    };
    const auto poll = [&] {
        EXPECT_EQ(std::this_thread::get_id(), own);
        ++polls;
        throw std::runtime_error("stopped");
    };
    EXPECT_EQ(failure_of([&] { parallel_for(Jobs({}, 1, 2), 2, body, poll); }), "stopped");
    EXPECT_TRUE(has_ended);
}

TEST(Jobs, ThatTheHostStartsLateDoNothing) {
    std::vector<std::function<void()>> late;
    int calls = 0;
    {
        const Jobs jobs([&](auto job) { late.push_back(std::move(job)); }, 1, 3);
        parallel_for(jobs, 5, [&](int) { ++calls; });
        Task dropped(jobs, JobKind::blocking);
        dropped.start([&] { calls += 100; });
    }
    EXPECT_EQ(late.size(), 3);
    for (const auto& job : late) job();
    EXPECT_EQ(calls, 5);
}

TEST(Task, KeepsItsOrderAndPassesOnAFailureOnce) {
    for (const Jobs& jobs : every_kind_of_jobs()) {
        std::string order;
        Task task(jobs, JobKind::computing);
        for (const char letter : {'a', 'b', 'c'}) task.start([&order, letter] { order += letter; });
        task.start([] { throw std::runtime_error("no room"); });
        EXPECT_EQ(failure_of([&] { task.start([&] { order += 'x'; }); }), "no room");
        EXPECT_EQ(failure_of([&] { task.wait(); }), "none");
        EXPECT_EQ(order, "abc");
    }
}

TEST(ThreadPool, EndsIdleThreadsAndStartsOthers) {
    std::atomic<int> done = 0;
    ThreadPool pool(3, std::chrono::milliseconds(1));
    EXPECT_EQ(pool.thread_count(), 0);
    for (int round = 1; round <= 5; ++round) {
        for (int job = 0; job < 20; ++job) pool.run([&] { ++done; });
        EXPECT_LE(pool.thread_count(), 3);
        while (pool.thread_count() > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        EXPECT_EQ(done, 20 * round);
    }
}

}  // namespace
}  // namespace talus::test
