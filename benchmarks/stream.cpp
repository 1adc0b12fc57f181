// talus_stream: opens a large world, flies across it at 60 frames a second, and jumps about in it. Or it
// flies a lap close to the ground.
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <random>
#include <thread>

#include "core/failure.hpp"
#include "core/stopwatch.hpp"
#include "gpu/vulkan/device.hpp"
#include "render/canvas.hpp"
#include "talus/viewpoints.hpp"
#include "talus/vulkan/renderer.hpp"
#include "vulkan/own_device.hpp"

namespace talus::stream {
namespace {

constexpr int frames_per_s = 60;
constexpr double speed_m_per_s = 300;
constexpr double clearance_m = 100;
constexpr std::size_t memory_bytes = std::size_t{256} << 20;
constexpr int jump_count = 20;
constexpr int most_frames_to_settle = 10 * frames_per_s;

struct Route {
    std::vector<Camera> flight;
    std::vector<Camera> jumps;
};

/// From a world of its own, so that the one that is timed starts with nothing in RAM.
Route plan_route(const std::filesystem::path& file, double most_s) {
    const World world = value_or_fail(World::open(file, {.cache_bytes = 0}));
    const glm::dvec2 extent_m = world.info().shape.extent_m();
    const glm::dvec2 corner_m = world.info().centre_m() - extent_m / 2.0;
    const auto camera_over = [&](glm::dvec2 at_m, double azimuth) {
        const glm::dvec3 eye_m(at_m.x, world.height_at(at_m).value_or(NAN) + clearance_m, at_m.y);
        const glm::dvec3 sight(std::sin(azimuth), -std::tan(glm::radians(10.0)), -std::cos(azimuth));
        return value_or_fail(make_camera({eye_m, eye_m + sight}));
    };
    Route route;
    for (int frame = 0; frame < frames_per_s * std::min(most_s, extent_m.x / speed_m_per_s); ++frame)
        route.flight.push_back(camera_over(
            corner_m + glm::dvec2(speed_m_per_s * frame / frames_per_s, extent_m.y / 2), glm::radians(90.0)));
    std::mt19937 random(1);
    const auto share = [&] { return static_cast<double>(random()) / 0x1p32; };
    for (int jump = 0; jump < jump_count; ++jump) {
        const glm::dvec2 place{share(), share()};
        route.jumps.push_back(camera_over(corner_m + extent_m * place, glm::radians(360 * share())));
    }
    return route;
}

/// The lap that `talus bench` takes with no camera, at a speed over the map and a height above the ground.
std::vector<Camera> plan_lap(const std::filesystem::path& file, double m_per_s, double height_m,
                             double most_s) {
    const World world = value_or_fail(World::open(file));
    const auto place_m = [](const LookAt& pose) { return glm::dvec2(pose.eye_m.x, pose.eye_m.z); };
    const std::vector<LookAt> corners = value_or_fail(plan_flight(world, 360));
    double length_m = 0;
    for (std::size_t index = 0; index < corners.size(); ++index)
        length_m += glm::distance(place_m(corners[index]), place_m(corners[(index + 1) % corners.size()]));
    const double frame_count = std::ceil(length_m / m_per_s * frames_per_s);
    if (frame_count > 1e6) fail("a lap of {:.0f} m takes too long at that speed", length_m);

    std::vector<Camera> lap;
    for (LookAt pose : value_or_fail(plan_flight(world, static_cast<int>(frame_count)))) {
        if (static_cast<double>(lap.size()) >= most_s * frames_per_s) break;
        const double climb_m = world.height_at(place_m(pose)).value_or(NAN) + height_m - pose.eye_m.y;
        pose.eye_m.y += climb_m;
        pose.target_m.y += climb_m;
        lap.push_back(value_or_fail(make_camera(pose)));
    }
    return lap;
}

/// Asks the system to forget the file, so that reads go to the disk.
void drop_from_page_cache(const std::filesystem::path& file) {
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
    close(descriptor);
}

double peak_resident_mb() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

/// A game's frame loop, with nothing in it but the terrain.
class Game {
public:
    Game(const vulkan::OwnDevice& device, const render::Canvas& canvas, const World& world,
         const vulkan::RendererSettings& settings)
        : canvas_(canvas),
          renderer_(value_or_fail(vulkan::Renderer::create(device.host(), world, settings))),
          submission_(device) {
        view_.look = world.appearance_info().look.value_or(Look());
    }

    FrameStatistics frame(const Camera& camera) {
        std::this_thread::sleep_until(next_frame_);
        // A frame that is late does not make the next ones hurry.
        next_frame_ = std::max(next_frame_ + period_, Clock::now());
        view_.camera = camera;
        VkCommandBuffer commands = submission_.begin();
        ++frame_;
        value_or_fail(renderer_.prepare(commands, {frame_, frame_ - 1}, view_));
        canvas_.begin_pass(commands);
        value_or_fail(renderer_.draw(commands, view_));
        canvas_.end_pass();
        submission_.submit();
        submission_.wait();
        return view_.statistics(frame_).value_or(FrameStatistics());
    }

    /// From the start of the first frame with this camera to the end of the first that meets the bound.
    double settle_ms(const Camera& camera) {
        std::this_thread::sleep_until(next_frame_);
        const Stopwatch stopwatch;
        for (int frames = 0; !frame(camera).bound_met; ++frames)
            if (frames == most_frames_to_settle) fail("the bound was not met within {} frames", frames);
        return stopwatch.elapsed_ms();
    }

    void wait_for_tiles(const World& world, const Camera& camera) {
        while (frame(camera).missing_tiles.needed > 0 && world.load_statistics().failures == 0) {
        }
    }

    /// With every tile, and without pauses, in which a GPU lowers its clocks.
    void run_flat_out() {
        value_or_fail(renderer_.change({.memory_bytes = memory_bytes, .loading = Loading::blocking}));
        period_ = {};
    }

private:
    using Clock = std::chrono::steady_clock;

    const render::Canvas& canvas_;
    vulkan::Renderer renderer_;
    vulkan::View view_;
    vulkan::Submission submission_;
    std::uint64_t frame_ = 0;
    std::chrono::nanoseconds period_{1'000'000'000 / frames_per_s};
    Clock::time_point next_frame_ = Clock::now();
};

void print_spread(const char* name, std::vector<double> values) {
    std::ranges::sort(values);
    fmt::print("{:<28}median {:.3f}, 99th percentile {:.3f}, worst {:.3f}\n", name, values[values.size() / 2],
               values[values.size() * 99 / 100], values.back());
}

void fly(Game& game, const World& world, const std::vector<Camera>& flight) {
    const LoadStatistics before = world.load_statistics();
    std::vector<FrameStatistics> frames(flight.size());
    std::ranges::transform(flight, frames.begin(), [&](const Camera& camera) { return game.frame(camera); });
    const auto all = [&](auto member) {
        std::vector<double> values(frames.size());
        std::ranges::transform(frames, values.begin(), member);
        return values;
    };
    fmt::print("{:<28}{} of {} frames\n", "flight: bound met",
               std::ranges::count(frames, true, &FrameStatistics::bound_met), frames.size());
    fmt::print("{:<28}{} frames\n", "flight: no tile missing",
               std::ranges::count(frames, 0, [](const auto& frame) { return frame.missing_tiles.needed; }));
    print_spread("flight: CPU ms", all(&FrameStatistics::cpu_ms));
    for (const int uploads : {0, 1, 2}) {
        std::vector<double> cpu_ms;
        for (const FrameStatistics& frame : frames)
            if (frame.uploaded_tiles == uploads) cpu_ms.push_back(frame.cpu_ms);
        if (!cpu_ms.empty())
            print_spread(fmt::format("  {} frames upload {}", cpu_ms.size(), uploads).c_str(), cpu_ms);
    }
    print_spread("flight: GPU ms", all(&FrameStatistics::gpu_ms));
    print_spread("flight: uploads", all(&FrameStatistics::uploaded_tiles));
    const LoadStatistics after = world.load_statistics();
    fmt::print("{:<28}{} MB in {} reads\n", "flight: read", (after.read_bytes - before.read_bytes) >> 20,
               after.reads - before.reads);
    fmt::print("{:<28}{} at the start, {} at the end\n", "GPU MB, with the targets",
               frames.front().gpu_bytes >> 20, frames.back().gpu_bytes >> 20);
}

void run_lap(const std::filesystem::path& file, double m_per_s, double height_m, double most_s) {
    const std::vector<Camera> lap = plan_lap(file, m_per_s, height_m, most_s);
    const vulkan::OwnDevice device("", false);
    vulkan::Device hosts_resources(device.host());
    const render::Canvas canvas(hosts_resources, lap.at(0).size_px);
    drop_from_page_cache(file);
    const World world = value_or_fail(World::open(file));
    Game game(device, canvas, world, {});
    fmt::print("{}, a lap at {} m/s, {} m up\n", device.info().name, m_per_s, height_m);
    game.wait_for_tiles(world, lap[0]);
    fly(game, world, lap);
}

void run(const std::filesystem::path& file, double most_s) {
    const Route route = plan_route(file, most_s);
    const vulkan::OwnDevice device("", false);
    vulkan::Device hosts_resources(device.host());
    const render::Canvas canvas(hosts_resources, route.flight.at(0).size_px);
    drop_from_page_cache(file);
    const double device_mb = peak_resident_mb();

    const Stopwatch stopwatch;
    const World world = value_or_fail(World::open(file, {.cache_bytes = memory_bytes}));
    const double opened_ms = stopwatch.elapsed_ms();
    Game game(device, canvas, world, {.memory_bytes = memory_bytes});
    const double created_ms = stopwatch.elapsed_ms();
    game.frame(route.flight[0]);
    const double drawn_ms = stopwatch.elapsed_ms();
    game.settle_ms(route.flight[0]);
    const double met_ms = stopwatch.elapsed_ms();
    fmt::print("{}, {}x{} samples\n", device.info().name, world.info().shape.width,
               world.info().shape.height);
    fmt::print("{:<28}world {:.1f}, renderer {:.1f}, first frame {:.1f}, bound met {:.1f}\n",
               "ms from opening", opened_ms, created_ms, drawn_ms, met_ms);

    game.wait_for_tiles(world, route.flight[0]);
    fly(game, world, route.flight);
    std::vector<double> settling_ms(route.jumps.size());
    std::ranges::transform(route.jumps, settling_ms.begin(),
                           [&](const Camera& camera) { return game.settle_ms(camera); });
    print_spread("jump: ms to the bound", settling_ms);
    fmt::print("{:<28}device alone {:.0f}, at the end {:.0f}, of which tiles {}\n", "peak resident MB",
               device_mb, peak_resident_mb(), world.load_statistics().cached_bytes >> 20);

    game.run_flat_out();
    std::vector<double> gpu_ms;
    for (std::size_t frame = 0; frame < route.flight.size(); frame += 3)
        gpu_ms.push_back(game.frame(route.flight[frame]).gpu_ms);
    print_spread("flight flat out: GPU ms", gpu_ms);
}

}  // namespace
}  // namespace talus::stream

int main(int argument_count, char** arguments) try {
    const bool is_lap = argument_count > 2 && arguments[2] == std::string_view("lap");
    const std::size_t needed = is_lap ? 2 : 0;
    std::vector<double> numbers;
    for (int index = is_lap ? 3 : 2; index < argument_count; ++index)
        numbers.push_back(std::strtod(arguments[index], nullptr));
    if (numbers.size() == needed) numbers.push_back(INFINITY);
    if (argument_count < 2 || numbers.size() != needed + 1 ||
        !std::ranges::all_of(numbers, [](double number) { return number > 0; })) {
        std::cerr << "usage: talus_stream WORLD.talus [SECONDS of flight; the whole way across by default]\n"
                     "       talus_stream WORLD.talus lap METRES_PER_SECOND METRES_UP [SECONDS]\n";
        return 2;
    }
    if (is_lap) {
        talus::stream::run_lap(arguments[1], numbers[0], numbers[1], numbers[2]);
    } else {
        talus::stream::run(arguments[1], numbers[0]);
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << "talus_stream: error: " << error.what() << '\n';
    return 1;
}
