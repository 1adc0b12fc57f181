#include "support/served_world.hpp"

#include <condition_variable>
#include <cstring>
#include <random>
#include <thread>

#include "support/files.hpp"
#include "support/results.hpp"

namespace talus::test {

ServedWorld::ServedWorld(const World& world, ReadHints hints) : hints_(hints) {
    const ScratchFolder folder;
    must(world.save(folder / "world.talus"));
    bytes_ = read_file(folder / "world.talus");
}

void ServedWorld::set_mischief(Mischief mischief) {
    const std::scoped_lock lock(mutex_);
    mischief_ = std::move(mischief);
}

Result<> ServedWorld::read(std::uint64_t offset_bytes, std::span<std::byte> bytes,
                           const std::stop_token& stop) const {
    std::unique_lock lock(mutex_);
    const Mischief mischief = mischief_;
    lock.unlock();
    ++reads_;
    return (mischief ? mischief(offset_bytes, stop) : Result<>()).map([&] {
        std::memcpy(bytes.data(), &bytes_.at(offset_bytes), bytes.size());
    });
}

ServedWorld::Mischief bad_network(std::uint32_t seed) {
    return [count = std::make_shared<std::atomic<std::uint32_t>>(), seed](
               std::uint64_t /*offset_bytes*/, const std::stop_token& /*stop*/) -> Result<> {
        std::mt19937 random(seed * 100'000 + (*count)++);
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 8000));
        if (random() % 3 == 0) return tl::unexpected(Error{"the line is bad"});
        return {};
    };
}

Result<> stall(std::uint64_t /*offset_bytes*/, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, stop, [] { return false; });
    return tl::unexpected(Error{"stopped"});
}

}  // namespace talus::test
