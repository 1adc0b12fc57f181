// talus_scenery: times what an ocean and a crowd add to a frame, on every path.
#include <algorithm>
#include <iostream>

#include "core/failure.hpp"
#include "core/grid_rect.hpp"
#include "talus/model_files.hpp"
#include "talus/vulkan/offscreen.hpp"

namespace talus::scenery {
namespace {

using vulkan::Offscreen;

constexpr int frame_count = 200;
constexpr std::uint64_t crowd_budget = 1'000'000;

struct Timing {
    double gpu_ms = 0;  ///< With the composite.
    double cpu_ms = 0;
    FrameStatistics last;
};

Timing time_frames(Offscreen& offscreen, const Camera& camera) {
    std::vector<double> gpu_ms;
    std::vector<double> cpu_ms;
    FrameStatistics last;
    for (int frame = 0; frame < frame_count; ++frame) {
        offscreen.set_time(frame / 60.0);
        last = value_or_fail(offscreen.measure(camera));
        gpu_ms.push_back(last.gpu_ms + last.passes.composite_ms);
        cpu_ms.push_back(last.cpu_ms);
    }
    std::ranges::sort(gpu_ms);
    std::ranges::sort(cpu_ms);
    return {gpu_ms[frame_count / 2], cpu_ms[frame_count / 2], last};
}

double labelled_share(Offscreen& offscreen, const Camera& camera, int label) {
    const vulkan::RendererSettings timed = offscreen.settings();
    vulkan::RendererSettings labelled = timed;
    labelled.surface_images = true;
    value_or_fail(offscreen.change(labelled));
    const Picture picture = value_or_fail(offscreen.render(camera));
    value_or_fail(offscreen.change(timed));
    return static_cast<double>(std::ranges::count(picture.surface, label, &SurfacePixel::layer)) /
           static_cast<double>(picture.surface.size());
}

void compare(const std::string& name, Offscreen& offscreen, const Camera& camera,
             const std::optional<Water>& water, std::span<const Instance> instances) {
    offscreen.set_water({});
    offscreen.set_instances({});
    const Timing bare = time_frames(offscreen, camera);
    offscreen.set_water(water);
    offscreen.set_instances(instances);
    const Timing full = time_frames(offscreen, camera);
    std::cout << fmt::format(
        "  {:<28} {:3.0f}% of the picture, {:8} triangles; GPU {:.3f} + {:.3f} ms ({:.3f} before shading); "
        "CPU + {:.3f} ms\n",
        name, 100 * labelled_share(offscreen, camera, water ? water_label : model_label),
        full.last.water_triangles + full.last.model_triangles, bare.gpu_ms, full.gpu_ms - bare.gpu_ms,
        full.last.passes.water_ms + full.last.passes.models_ms, full.cpu_ms - bare.cpu_ms);
}

/// From off the map's west side, towards the land.
void time_ocean(Offscreen& offscreen, const World& world) {
    const WorldInfo& map = world.info();
    // A wind along the cells' diagonals needs the most triangles.
    for (const auto& [wind_m_per_s, from_degrees] : {std::pair{7.0, 270.0}, {20.0, 225.0}}) {
        const Water water = value_or_fail(Water::create(
            world,
            {.level_m = map.min_m + 100, .wind_m_per_s = wind_m_per_s, .wind_from_degrees = from_degrees}));
        for (const double height_m : {2.0, 20.0, 200.0}) {
            const glm::dvec3 eye_m(
                -3000, map.origin_m.y + water.settings().level_m + water.significant_height_m() + height_m,
                map.centre_m().y);
            compare(fmt::format("wind {} m/s, {} m up", wind_m_per_s, height_m), offscreen,
                    value_or_fail(make_camera({eye_m, eye_m + glm::dvec3(1, -0.08, 0)})), water, {});
        }
    }
}

/// Ten rows of ten, each 2 m across and at another moment of its animation, all in view. They ask for more
/// triangles than the budget allows.
void time_crowd(Offscreen& offscreen, const World& world, const Model& model) {
    const auto on_ground = [&](glm::dvec2 offset_m, double height_m) {
        const glm::dvec2 at_m = glm::dvec2(13'230, 48'000) + offset_m;
        return glm::dvec3(at_m.x, world.height_at(at_m).value_or(0) + height_m, at_m.y);
    };
    std::vector<Instance> crowd;
    GridRect{{0, 0}, {10, 10}}.for_each([&](glm::ivec2 place) {
        crowd.push_back(
            {.model = model,
             .position_m = on_ground((glm::dvec2(place) - 4.5) * 1.8, 0),
             .scale_m = 2 / glm::distance(model.info().low, model.info().high),
             .tessellation = {.factors = {.edge_px = 1, .spacing = FactorSpacing::fractional_odd}},
             .playback = {static_cast<int>(model.info().animations.size()) - 1,
                          0.137 * (place.x + 10 * place.y)}});
    });
    const Camera camera = value_or_fail(make_camera({on_ground({0, 15}, 7), on_ground({0, 2}, 0)}));
    compare("100 characters", offscreen, camera, {}, crowd);
    for (Instance& character : crowd) character.casts_shadow = false;
    compare("the same, casting no shadow", offscreen, camera, {}, crowd);
}

void time_scenery(const std::filesystem::path& world_file, const std::filesystem::path& model_file) {
    const World world = value_or_fail(World::open(world_file));
    const Model model = value_or_fail(Model::create(value_or_fail(read_model(model_file)).source,
                                                    {.displacement = {.kind = DisplacementKind::noise}}));
    if (model.info().animations.empty()) fail("the model has no animation; give a character");
    for (const Path path : {Path::compute, Path::grid, Path::tessellation}) {
        Offscreen offscreen = value_or_fail(Offscreen::create(
            world, {.renderer = {.path = path, .detail = {.max_model_triangles = crowd_budget}}}));
        std::cout << fmt::format("{}, {} path\n", offscreen.device().name, name_of(path));
        time_ocean(offscreen, world);
        if (path != Path::grid) time_crowd(offscreen, world, model);
    }
}

}  // namespace
}  // namespace talus::scenery

int main(int count, char** arguments) {
    const auto done = talus::guarded([&] {
        if (count != 3) talus::fail("usage: talus_scenery WORLD.talus CHARACTER.glb");
        talus::scenery::time_scenery(arguments[1], arguments[2]);
    });
    if (!done) std::cerr << done.error().message << '\n';
    return done ? 0 : 1;
}
