#include "timing.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>
#include <random>

#include "core/failure.hpp"
#include "core/stopwatch.hpp"

namespace talus::compare {
namespace {

/// The first frame loads tiles and compiles shaders, so it is like no other.
constexpr int least_warm_up_frames = 2;
/// Long enough for a GPU's clocks to rise.
constexpr double least_warm_up_ms = 300;

double process_cpu_ms() {
    timespec time{};
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time) != 0) fail("cannot read the process's CPU time");
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) * 1e-6;
}

/// Returns the number of triangles in the last frame.
std::uint64_t warm_up(Contender& contender, const Camera& camera) {
    const Stopwatch watch;
    DrawnFrame frame;
    for (int count = 0; count < least_warm_up_frames || watch.elapsed_ms() < least_warm_up_ms; ++count)
        frame = contender.draw(camera);
    return frame.triangles;
}

Cost time_frame(Contender& contender, const Camera& camera) {
    const double cpu_before_ms = process_cpu_ms();
    const Stopwatch watch;
    const DrawnFrame frame = contender.draw(camera);
    return {frame.triangles, watch.elapsed_ms(), process_cpu_ms() - cpu_before_ms, frame.gpu_ms};
}

template <class Part>
double median(std::span<const Cost> frames, Part part) {
    std::vector<double> values(frames.size());
    std::ranges::transform(frames, values.begin(), part);
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

Cost median_cost(const std::vector<Cost>& frames) {
    Cost cost{frames.back().triangles, median(frames, &Cost::wall_ms), median(frames, &Cost::cpu_ms)};
    if (frames.back().gpu_ms)
        cost.gpu_ms = median(frames, [](const Cost& frame) { return frame.gpu_ms.value_or(0); });
    return cost;
}

}  // namespace

std::vector<Cost> time_view(std::span<const Entrant> entrants, const Camera& camera, int rounds) {
    std::vector<std::uint64_t> settled_triangles(entrants.size());
    std::ranges::transform(entrants, settled_triangles.begin(),
                           [&](const Entrant& entrant) { return warm_up(*entrant.contender, camera); });

    std::vector<std::vector<Cost>> frames(entrants.size());
    std::vector<std::size_t> order(entrants.size());
    std::iota(order.begin(), order.end(), 0);
    std::minstd_rand random;
    for (int round = 0; round < rounds; ++round) {
        // Nobody always inherits the same contender's caches and clocks.
        std::ranges::shuffle(order, random);
        for (const std::size_t i : order) {
            const Cost& frame = frames[i].emplace_back(time_frame(*entrants[i].contender, camera));
            if (frame.triangles != settled_triangles[i])
                fail("{} had not settled: it went from {} to {} triangles on a still view", entrants[i].name,
                     settled_triangles[i], frame.triangles);
        }
    }
    std::vector<Cost> medians(frames.size());
    std::ranges::transform(frames, medians.begin(), median_cost);
    return medians;
}

}  // namespace talus::compare
