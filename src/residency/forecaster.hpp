#pragma once

#include <atomic>

#include "lod/forecast.hpp"

namespace talus {

/// Runs one view's forecasts in jobs, which also ask the loader for what they find. Call it from the thread
/// that draws.
class Forecaster {
public:
    struct Outlook {
        Camera camera;
        float frustum_scale = 1;  ///< As in `FrameRequest`.
        bool is_likely = false;   ///< Its tiles are worth uploading.
    };

    explicit Forecaster(const Jobs& jobs) : task_(std::make_unique<Task>(jobs, JobKind::computing)) {}

    /// Start it before each `run`.
    Forecast& forecast() { return forecast_; }
    /// For frames like this one, seen from each outlook. The likely ones must come first.
    void run(const FrameRequest& request, std::span<const Outlook> outlooks);

    /// From `run` until `collect`. No other call but `close` may come between them.
    bool is_running() const { return is_running_; }
    bool has_finished() const { return has_finished_; }
    /// Does the job here if it has not started. Gives the likely tiles that were in RAM, the soonest last.
    void collect(std::vector<TileId>& uploads);

    /// Waits for a job that has started, and lets go of the world and its job system for good.
    void close();
    bool is_closed() const { return !task_; }

private:
    void foresee();

    Forecast forecast_;
    std::vector<Outlook> outlooks_;
    Look look_;
    Detail detail_;
    const std::optional<Camera> no_camera_;
    Camera camera_;
    std::unique_ptr<FrameRequest> request_;  // It refers to those four.
    std::size_t likely_tiles_ = 0;
    bool is_running_ = false;
    std::atomic<bool> has_finished_ = false;
    std::unique_ptr<Task> task_;  // Last, so that its job ends first.
};

}  // namespace talus
