#include "terrain/stream/tile_loader.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "core/failure.hpp"

namespace talus {

ReadHints with_concurrency(ReadHints hints) {
    // One core is left to the thread that draws.
    if (hints.concurrent_reads <= 0) hints.concurrent_reads = std::min(core_count() - 1, 8);
    hints.concurrent_reads = std::clamp(hints.concurrent_reads, 1, 64);
    return hints;
}

/// A queue and the jobs that drain it. They share it, since they may start after it is closed.
class TileLoader::Backlog : public std::enable_shared_from_this<Backlog> {
public:
    /// Hears of each tile, under the lock. False drops the requests that are left.
    using Listener = std::function<bool(TileId, const Result<TilePointer>&)>;

    Backlog(TileStore& store, ReadHints hints, Listener listener = {})
        : store_(store), most_jobs_(hints.concurrent_reads), listener_(std::move(listener)), queue_(hints) {}

    struct Posted {
        int failed_tiles;
        int new_jobs;  ///< The caller starts them.
    };

    Posted post(const void* owner, Urgency urgency, std::span<const TileId> tiles,
                const std::shared_ptr<const Overlay>& edits) {
        std::vector<TileRequest> requests(tiles.size());
        std::ranges::transform(tiles, requests.begin(), [&](TileId tile) {
            return TileRequest{.tile = tile, .range = store_.range_of(tile), .edits = edits};
        });
        const std::scoped_lock lock(mutex_);
        const int failed_tiles = queue_.replace(owner, urgency, requests, RequestQueue::Clock::now());
        const int new_jobs = std::min(most_jobs_ - jobs_, static_cast<int>(queue_.size()));
        jobs_ += new_jobs;
        return {failed_tiles, new_jobs};
    }

    /// Nothing may escape into a job system.
    void drain(bool as_job) noexcept {
        std::unique_lock lock(mutex_);
        ++draining_;
        while (!stop_.stop_requested() && queue_.size() > 0) {
            std::vector<TileId> batch;
            try {
                // Tiles that share a read are the file's, and any world can paste its own edits into those.
                const std::shared_ptr<const Overlay> edits = queue_.most_needed().edits;
                batch = queue_.take_batch();
                lock.unlock();
                if (const Result<> done = guarded([&] { load(batch, *edits); }); !done)
                    for (const TileId tile : batch) finish(tile, tl::unexpected(done.error()));
                lock.lock();
            } catch (const std::bad_alloc&) {
                // There is no memory even to note a failure. Whoever still needs a tile will ask again.
                if (!lock.owns_lock()) lock.lock();
                queue_.give_up(batch);
                has_given_up_ = true;
            }
        }
        jobs_ -= as_job ? 1 : 0;
        if (--draining_ == 0) is_idle_.notify_all();
    }

    void start_jobs(const Jobs& jobs, int count) {
        const auto job = [self = shared_from_this()] { self->drain(true); };
        while (count > 0 && jobs.try_start(JobKind::blocking, job)) --count;
        if (count <= 0) return;
        // The next request tries again, and a thread that waits does the work itself.
        const std::scoped_lock lock(mutex_);
        jobs_ -= count;
    }

    void wait() {
        std::unique_lock lock(mutex_);
        is_idle_.wait(lock, [&] { return draining_ == 0; });
    }

    bool has_given_up() const { return has_given_up_; }

    void close() {
        stop_.request_stop();
        wait();
    }

private:
    void load(std::span<const TileId> batch, const Overlay& edits) {
        store_.load(batch, edits, stop_.get_token(),
                    [&](TileId tile, const Result<TilePointer>& result) { finish(tile, result); });
    }

    void finish(TileId tile, const Result<TilePointer>& result) {
        std::unique_lock lock(mutex_);
        queue_.finish(tile, result.has_value(), RequestQueue::Clock::now());
        if (!listener_ || listener_(tile, result)) return;
        lock.unlock();
        stop_.request_stop();
    }

    TileStore& store_;
    int most_jobs_;
    Listener listener_;
    std::stop_source stop_;
    std::mutex mutex_;
    std::condition_variable is_idle_;
    RequestQueue queue_;
    int jobs_ = 0;  // Started or not.
    int draining_ = 0;
    std::atomic<bool> has_given_up_ = false;
};

TileLoader::TileLoader(TileStore& store, ReadHints hints, Jobs jobs)
    : store_(store),
      hints_(with_concurrency(hints)),
      jobs_(std::move(jobs)),
      background_(std::make_shared<Backlog>(store, hints_)) {}

TileLoader::~TileLoader() {
    background_->close();
}

int TileLoader::request_tiles(const void* owner, Urgency urgency, std::span<const TileId> tiles,
                              const std::shared_ptr<const Overlay>& edits) {
    const auto [failed_tiles, new_jobs] = background_->post(owner, urgency, tiles, edits);
    background_->start_jobs(jobs_, new_jobs);
    return failed_tiles;
}

std::vector<TilePointer> TileLoader::load_now(std::span<const TileId> tiles,
                                              const std::shared_ptr<const Overlay>& edits) {
    std::vector<TilePointer> loaded(tiles.size());
    Result<> status;
    const auto backlog =
        std::make_shared<Backlog>(store_, hints_, [&](TileId tile, const Result<TilePointer>& result) {
            if (result) loaded[std::ranges::find(tiles, tile) - tiles.begin()] = *result;
            if (status && !result) status = tl::unexpected(result.error());
            return status.has_value();
        });
    const int jobs = backlog->post(this, Urgency::now, tiles, edits).new_jobs;
    backlog->start_jobs(jobs_, std::min(jobs, static_cast<int>(tiles.size()) - 1));
    backlog->drain(false);
    backlog->wait();
    value_or_fail(status);
    if (backlog->has_given_up()) throw std::bad_alloc();
    return loaded;
}

}  // namespace talus
