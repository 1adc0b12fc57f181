#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace talus {

void parallel_for(int count, const std::function<void(int)>& work) {
    if (count <= 1) {
        if (count == 1) work(0);
        return;
    }
    std::atomic<int> next = 0;
    const auto drain = [&] {
        try {
            for (int index = next++; index < count; index = next++) work(index);
        } catch (...) {
            next = count;
            throw;
        }
    };
    const int thread_count = std::min(count, static_cast<int>(std::thread::hardware_concurrency()));
    std::vector<std::future<void>> helpers;
    for (int i = 1; i < thread_count; ++i) helpers.push_back(std::async(std::launch::async, drain));
    drain();
    for (auto& helper : helpers) helper.get();
}

}  // namespace talus
