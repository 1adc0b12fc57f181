#pragma once

#include <chrono>
#include <stdexcept>
#include <string>
#include <thread>

namespace talus::test {

/// Returns as soon as the condition holds. The limit only keeps a failure from hanging.
template <class Condition>
void wait_until(const std::string& what, Condition holds) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > limit)
            throw std::runtime_error("gave up waiting until " + what);
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

}  // namespace talus::test
