#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "talus/world.hpp"

namespace talus::test {

/// A world's file behind a reader that a test can slow down or break.
class ServedWorld final : public Reader {
public:
    /// Runs before each read, on the reader's thread. An error fails the read.
    using Mischief = std::function<Result<>(std::uint64_t offset_bytes, const std::stop_token& stop)>;

    ServedWorld(const World& world, ReadHints hints);

    void set_mischief(Mischief mischief);
    /// Flips a bit of the file. No read may be under way.
    void corrupt(std::uint64_t offset_bytes) { bytes_.at(offset_bytes) ^= 1; }
    int reads() const { return reads_; }

    std::string name() const override { return "served.talus"; }
    std::uint64_t size_bytes() const override { return bytes_.size(); }
    ReadHints hints() const override { return hints_; }
    Result<> read(std::uint64_t offset_bytes, std::span<std::byte> bytes,
                  const std::stop_token& stop) const override;

private:
    std::string bytes_;
    ReadHints hints_;
    mutable std::mutex mutex_;
    Mischief mischief_;
    mutable std::atomic<int> reads_ = 0;
};

/// Delays each read by up to 8 ms, which reorders them, and fails a third.
ServedWorld::Mischief bad_network(std::uint32_t seed);

/// Never answers, until the read is stopped.
Result<> stall(std::uint64_t offset_bytes, const std::stop_token& stop);

}  // namespace talus::test
