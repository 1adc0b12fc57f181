#include "terminal/interruption.hpp"

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <thread>

namespace talus::tool {
namespace {

/// A signal's own disposition records that it came. Blocking signals instead would miss the threads that
/// exist already, such as those of a BLAS that GDAL loads.
void ignore_from_now(int signal) {
    std::signal(signal, SIG_IGN);
}

bool is_ignored(int signal) {
    struct sigaction action{};
    return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

/// Those that are ignored already, as under nohup, stay so.
std::vector<int> signals_to_watch() {
    std::vector<int> signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    std::erase_if(signals, is_ignored);
    return signals;
}

/// A network library may ignore SIGPIPE for a while, of its own accord.
bool is_a_request(int signal) {
    return signal != SIGPIPE && is_ignored(signal);
}

class InterruptibleReader final : public Reader {
public:
    explicit InterruptibleReader(std::shared_ptr<const Reader> reader)
        : reader_(std::move(reader)),
          watcher_([this, signals = signals_to_watch()](const std::stop_token& ending) {
              std::mutex mutex;
              std::unique_lock lock(mutex);
              std::condition_variable_any pause;
              while (!ending.stop_requested() && std::ranges::none_of(signals, is_a_request))
                  pause.wait_for(lock, ending, std::chrono::milliseconds(100), [] { return false; });
              interrupted_.request_stop();
          }) {}

    std::string name() const override { return reader_->name(); }
    std::uint64_t size_bytes() const override { return reader_->size_bytes(); }
    ReadHints hints() const override { return reader_->hints(); }

    Result<> read(std::uint64_t offset_bytes, std::span<std::byte> bytes,
                  const std::stop_token& stop) const override {
        std::stop_source either;
        const std::stop_callback on_stop(stop, [&] { either.request_stop(); });
        const std::stop_callback on_signal(interrupted_.get_token(), [&] { either.request_stop(); });
        return reader_->read(offset_bytes, bytes, either.get_token());
    }

private:
    std::shared_ptr<const Reader> reader_;
    std::stop_source interrupted_;
    std::jthread watcher_;
};

}  // namespace

std::shared_ptr<const Reader> interruptible(std::shared_ptr<const Reader> reader) {
    return std::make_shared<InterruptibleReader>(std::move(reader));
}

Interruption::Interruption() : watched_(signals_to_watch()) {
    struct sigaction action{};
    action.sa_handler = ignore_from_now;
    for (const int signal : watched_) sigaction(signal, &action, nullptr);
}

Interruption::~Interruption() {
    for (const int signal : watched_)
        if (std::signal(signal, SIG_DFL) == SIG_IGN) std::raise(signal);
}

bool Interruption::requested() const {
    return std::ranges::any_of(watched_, is_ignored);
}

}  // namespace talus::tool
