// talus_edits: blows craters in a world, and times each one and the frame that draws it.
#include <algorithm>
#include <ctime>
#include <iostream>
#include <random>

#include "core/failure.hpp"
#include "talus/vulkan/offscreen.hpp"

namespace talus::edits {
namespace {

constexpr int crater_count = 200;
constexpr double radius_samples = 32;

double thread_ms() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

void print_row(const char* name, std::vector<double> times_ms) {
    std::ranges::sort(times_ms);
    std::cout << fmt::format("{:<38} median {:.3f} ms, 99th percentile {:.3f}\n", name,
                             times_ms[times_ms.size() / 2], times_ms[times_ms.size() * 99 / 100]);
}

/// Seeded, within a square about the map's centre.
std::vector<Crater> craters_in(const WorldInfo& world, glm::dvec2 extent_m) {
    const double radius_m = radius_samples * world.shape.spacing_m.x;
    std::mt19937 random(1);
    const auto offset = [&] { return static_cast<double>(random()) / 0x1p32 - 0.5; };
    std::vector<Crater> craters(crater_count);
    for (Crater& crater : craters)
        crater = {world.centre_m() + extent_m * glm::dvec2{offset(), offset()}, radius_m, radius_m / 4};
    return craters;
}

double time_ms(LiveWorld& live, const Crater& crater) {
    const double start_ms = thread_ms();
    value_or_fail(live.apply(crater));
    return thread_ms() - start_ms;
}

void time_craters(const std::filesystem::path& file) {
    LiveWorld live(value_or_fail(World::open(file)));
    const WorldInfo world = live.now().info();
    std::vector<double> loaded_ms;
    std::vector<double> unloaded_ms;
    for (const Crater& crater : craters_in(world, world.shape.extent_m() * 0.9)) {
        value_or_fail(
            live.preload({crater.centre_m - 2 * crater.radius_m, crater.centre_m + 2 * crater.radius_m}));
        loaded_ms.push_back(time_ms(live, crater));
    }
    for (const Crater& crater : craters_in(world, world.shape.extent_m() * 0.9)) {
        LiveWorld fresh(value_or_fail(World::open(file)));
        unloaded_ms.push_back(time_ms(fresh, crater));
    }
    std::cout << fmt::format("{}x{} samples; each crater keeps {} kB\n", world.shape.width,
                             world.shape.height,
                             live.now().load_statistics().edited_bytes / crater_count / 1000);
    print_row("a crater, its tiles in RAM", loaded_ms);
    print_row("a crater, no tile in RAM", unloaded_ms);
}

void time_frames(const std::filesystem::path& file) {
    LiveWorld live(value_or_fail(World::open(file)));
    const WorldInfo world = live.now().info();
    vulkan::Offscreen offscreen = value_or_fail(vulkan::Offscreen::create(live));
    const glm::dvec2 field_m = 600.0 * world.shape.spacing_m;
    const glm::dvec2 centre_m = world.centre_m();
    const glm::dvec3 target_m(centre_m.x, live.now().height_at(centre_m).value_or(world.max_m), centre_m.y);
    const Camera camera =
        value_or_fail(make_camera({target_m + glm::dvec3(0, 0.5, 0.7) * field_m.y, target_m}));
    value_or_fail(live.preload({centre_m - field_m, centre_m + field_m}));
    const auto draw = [&](Loading loading) {
        value_or_fail(offscreen.change({.loading = loading}));
        return value_or_fail(offscreen.measure(camera));
    };

    std::array<std::vector<double>, 5> times_ms;
    int within_bound = 0;
    for (const Crater& crater : craters_in(world, field_m)) {
        draw(Loading::blocking);
        const FrameStatistics before = draw(Loading::background);
        const double crater_ms = time_ms(live, crater);
        const FrameStatistics after = draw(Loading::background);
        within_bound += after.bound_met ? 1 : 0;
        const std::array figures{crater_ms, before.cpu_ms, after.cpu_ms, before.gpu_ms, after.gpu_ms};
        for (std::size_t row = 0; row < figures.size(); ++row) times_ms[row].push_back(figures[row]);
    }
    std::cout << fmt::format("{}: {} of {} next frames are within the bound\n", offscreen.device().name,
                             within_bound, crater_count);
    const std::array names{"a crater in view", "the frame before, CPU", "the next frame, CPU",
                           "the frame before, GPU", "the next frame, GPU"};
    for (std::size_t row = 0; row < names.size(); ++row) print_row(names[row], times_ms[row]);
}

}  // namespace
}  // namespace talus::edits

int main(int count, char** arguments) {
    const auto done = talus::guarded([&] {
        if (count != 2 && (count != 3 || std::string_view(arguments[2]) != "--frames"))
            talus::fail("usage: talus_edits WORLD.talus [--frames]");
        talus::edits::time_craters(arguments[1]);
        if (count == 3) talus::edits::time_frames(arguments[1]);
    });
    if (!done) std::cerr << done.error().message << '\n';
    return done ? 0 : 1;
}
