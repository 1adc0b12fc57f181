// A Vulkan program with a device, passes, an object and a shadow map of its own, and Talus for its terrain.
// engine.cpp has all that joins the two.
#include <iostream>
#include <span>
#include <string_view>

#include "checks.hpp"
#include "engine.hpp"
#include "talus/picture_files.hpp"

namespace host {
namespace {

Options read_options(std::span<char* const> arguments) {
    const std::string usage =
        "usage: vulkan_host [--render-pass] [--ordinary-depth] [--msaa] [--allocator] [--material] "
        "[--targets] [--validate] PICTURE.png";
    const std::map<std::string_view, bool Options::*> switches{{"--render-pass", &Options::render_pass},
                                                               {"--ordinary-depth", &Options::ordinary_depth},
                                                               {"--msaa", &Options::msaa},
                                                               {"--allocator", &Options::allocator},
                                                               {"--material", &Options::material},
                                                               {"--targets", &Options::targets},
                                                               {"--validate", &Options::validate}};
    Options options;
    for (const std::string_view argument : arguments) {
        if (const auto found = switches.find(argument); found != switches.end()) {
            options.*found->second = true;
        } else {
            require(!argument.starts_with('-') && options.png.empty(), usage);
            options.png = argument;
        }
    }
    require(!options.png.empty(), usage);
    return options;
}

talus::World make_world() {
    constexpr int spacing_m = 2;
    constexpr int side = map_side_m / spacing_m + 1;
    std::vector<float> heights_m(std::size_t{side} * side);
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            heights_m[row * side + column] =
                static_cast<float>(ground_m(spacing_m * column, spacing_m * row));
    return must(talus::World::from_heights(heights_m, {side, side, {spacing_m, spacing_m}}));
}

void run(const Options& options, std::atomic<int>* complaints, std::atomic<std::size_t>& drivers_bytes) {
    talus::OutputFile file = must(talus::OutputFile::create(options.png));
    const VkAllocationCallbacks callbacks = counting_callbacks(drivers_bytes);
    Gpu gpu(complaints);
    Arena arena(gpu);
    Arena arena_for_talus(gpu);
    talus::vulkan::HostDevice for_talus = gpu.for_talus();
    if (options.allocator) {
        for_talus.allocation_callbacks = &callbacks;
        for_talus.allocator = &arena_for_talus;
    }
    Engine engine(gpu, arena, for_talus, make_world(), options);
    for (int frame = 1; frame <= frame_count; ++frame) engine.draw_frame(tower_in(frame));

    const talus::Picture last = engine.frames().picture_of(frame_count);
    must(talus::write_png(file, last));
    must(file.commit());
    const int oldest = frame_count + 1 - Frames::in_flight;
    check_frames(engine.frames().picture_of(oldest), oldest, last, frame_count, options.material);
    if (options.allocator)
        std::cout << "Talus took " << arena_for_talus.allocation_count()
                  << " pieces of the arena, and the driver has " << drivers_bytes
                  << " bytes for its objects\n";
}

}  // namespace
}  // namespace host

int main(int argc, char** argv) {
    try {
        const host::Options options = host::read_options({argv + 1, argv + argc});
        std::atomic<int> complaints = 0;
        std::atomic<std::size_t> drivers_bytes = 0;
        host::run(options, options.validate ? &complaints : nullptr, drivers_bytes);
        host::require(complaints == 0, "the validation layer has complained");
        host::require(drivers_bytes == 0, "an object of Talus's was never destroyed");
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
