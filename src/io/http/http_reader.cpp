#include <algorithm>
#include <cmath>
#include <mutex>
#include <random>

#include "core/failure.hpp"
#include "io/http/back_off.hpp"
#include "io/http/connection.hpp"

namespace talus::http {
namespace {

double delay_after_s(int attempt, const HttpSettings& settings) {
    std::random_device entropy;
    const double doubled_s =
        std::min(std::ldexp(settings.retry_delay_s, attempt - 1), settings.stall_timeout_s);
    return doubled_s * std::uniform_real_distribution(0.5, 1.0)(entropy);
}

class HttpReader final : public Reader {
public:
    /// The size comes from a ranged GET, as a signed URL is not valid for HEAD.
    HttpReader(const std::string& url, const HttpSettings& settings, const std::stop_token& stop)
        : endpoint_(url, settings), back_off_(settings.failure_pause_s), start_(settings.opening_bytes) {
        const Answer answer = request(0, start_, stop);
        start_.resize(answer.received_bytes);
        opened_ = answer.version();
    }

    std::string name() const override { return endpoint_.name; }
    std::uint64_t size_bytes() const override { return opened_ ? opened_->size_bytes : 0; }
    ReadHints hints() const override { return endpoint_.settings.hints; }

    Result<> read(std::uint64_t offset_bytes, std::span<std::byte> bytes,
                  const std::stop_token& stop) const override {
        return guarded([&] {
            if (offset_bytes > size_bytes() || bytes.size() > size_bytes() - offset_bytes)
                fail("cannot read {} bytes at {} of '{}', which has {}", bytes.size(), offset_bytes, name(),
                     size_bytes());
            std::size_t filled = 0;
            if (offset_bytes < start_.size()) {
                filled = std::min<std::size_t>(bytes.size(), start_.size() - offset_bytes);
                std::ranges::copy(std::span(start_).subspan(offset_bytes, filled), bytes.begin());
            }
            // A server may send less than was asked for.
            while (filled < bytes.size())
                filled += request(offset_bytes + filled, bytes.subspan(filled), stop).received_bytes;
        });
    }

private:
    /// Brings at least one byte, or fails.
    Answer request(std::uint64_t offset_bytes, std::span<std::byte> bytes,
                   const std::stop_token& stop) const {
        const HttpSettings& settings = endpoint_.settings;
        double first_byte_wait_s = settings.first_byte_wait_s;
        double retry_after_left_s = settings.max_retry_after_s;
        for (int attempt = 1;; ++attempt) {
            back_off_.check();
            back_off_.wait(attempt > 1 ? delay_after_s(attempt - 1, settings) : 0, stop);
            back_off_.check();
            std::unique_ptr<Connection> connection = borrow_connection();
            Answer answer = connection->get(offset_bytes, bytes, first_byte_wait_s, stop);
            give_back(std::move(connection));
            if (stop.stop_requested()) fail("reading '{}' was stopped", name());
            if (shows_a_change(answer))
                give_up(fmt::format("'{}' has changed since it was opened; open it afresh", name()), 0);

            const std::optional<Fault> fault = fault_in(answer);
            if (!fault) {
                back_off_.note_success();
                return answer;
            }
            const double retry_after_s = fault->may_pass ? answer.retry_after_s : 0;
            retry_after_left_s -= retry_after_s;
            if (!fault->may_pass || attempt == settings.attempts || retry_after_left_s < 0)
                give_up(describe(*fault, attempt, retry_after_s), retry_after_s);
            back_off_.note_retry_after(retry_after_s);
            if (answer.outcome == CURLE_OPERATION_TIMEDOUT && answer.received_bytes == 0)
                first_byte_wait_s = 0;
        }
    }

    std::string describe(const Fault& fault, int attempts, double retry_after_s) const {
        return fmt::format("cannot read '{}': {}{}; {}", name(), fault.cause,
                           attempts > 1 ? fmt::format(", after {} attempts", attempts) : "",
                           retry_after_s > 0
                               ? fmt::format("it asks for a wait of {:g} s, so try again then", retry_after_s)
                               : fault.way_out);
    }

    [[noreturn]] void give_up(std::string message, double retry_after_s) const {
        const Error error{std::move(message)};
        back_off_.note_failure(error, retry_after_s);
        throw Failure(error);
    }

    bool shows_a_change(const Answer& answer) const {
        if (!opened_) return false;
        const std::optional<Version> now = answer.version();
        // 416 says that the range starts beyond the file, which has therefore shrunk.
        return answer.status == 416 ||
               (now && now->differs_from(*opened_, endpoint_.settings.compare_stamps));
    }

    /// The one used last, whose socket is the likeliest to be open still.
    std::unique_ptr<Connection> borrow_connection() const {
        const std::scoped_lock lock(idle_mutex_);
        if (idle_.empty()) return std::make_unique<Connection>(endpoint_);
        std::unique_ptr<Connection> connection = std::move(idle_.back());
        idle_.pop_back();
        return connection;
    }

    void give_back(std::unique_ptr<Connection> connection) const {
        const std::scoped_lock lock(idle_mutex_);
        idle_.push_back(std::move(connection));
    }

    std::shared_ptr<void> library_ = start_curl();
    Endpoint endpoint_;
    mutable BackOff back_off_;
    std::vector<std::byte> start_;
    std::optional<Version> opened_;  // Empty only during the first request.
    mutable std::mutex idle_mutex_;
    mutable std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace
}  // namespace talus::http

namespace talus {

Result<std::shared_ptr<const Reader>> open_url(const std::string& url, const HttpSettings& settings,
                                               const std::stop_token& stop) {
    return guarded([&]() -> std::shared_ptr<const Reader> {
        return std::make_shared<http::HttpReader>(url, settings, stop);
    });
}

}  // namespace talus
