#include "inputs/staging.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "backend.hpp"
#include "errors.hpp"
#include "inputs/materials.hpp"
#include "talus/studio.hpp"

namespace talus::tool {

LookAt Staged::view() const {
    if (subject) return view_of_subject(*subject, scene.camera);
    const LookAt given = given_view(world, scene);
    return scene.camera.eye_m ? given : above_water(given);
}

LookAt Staged::above_water(LookAt picked) const {
    if (!scenery.water) return picked;
    const WorldInfo& info = world.info();
    const double clearance_m = 2 * scenery.water->reach_m() + info.shape.extent_m().x / 200;
    const double lowest_m = info.origin_m.y + scenery.water->settings().level_m + clearance_m;
    const double rise_m = std::max(lowest_m - picked.eye_m.y, 0.0);
    picked.eye_m.y += rise_m;
    if (!scene.camera.target_m) picked.target_m.y += rise_m;
    return picked;
}

Camera Staged::camera(const LookAt& look_at) const {
    return take<UsageError>(make_camera(look_at, subject));
}

BasicOffscreen Staged::offscreen(const Options& options) const {
    BasicOffscreen made = make_offscreen(world, options);
    made.set_instances(scenery.instances);
    made.set_water(scenery.water);
    return made;
}

FrameStatistics Staged::reported(FrameStatistics statistics) const {
    if (!subject) return statistics;
    statistics.triangles = statistics.model_triangles;
    statistics.hidden_triangles = 0;
    statistics.detail_scale = statistics.model_detail_scale;
    statistics.bound_met = false;
    statistics.selected_error_px = 0;
    return statistics;
}

const char* Staged::rule_name() const {
    return subject ? name_of(scene.subject.tessellation.rule) : name_of(scene.renderer.detail.lod);
}

Staged stage(const Scene& scene, LoadedWorld ground, std::vector<MadeModel> models) {
    const World world = ground.world;
    Staged staged{std::move(ground), with_baked_look(scene, world.appearance_info().look), std::move(models)};
    staged.scenery = {take(place_models(models_of(scene), staged.models, world)),
                      take(make_water(scene.water, world))};
    const WorldInfo& info = world.info();
    if (const std::optional<Water>& water = staged.scenery.water;
        water && water->settings().level_m < info.min_m)
        staged.notes.push_back(
            fmt::format("the water is under all of the ground, which starts at {:.6g} m; raise --water-level",
                        info.origin_m.y + info.min_m));
    return staged;
}

Staged stage_subject(const Scene& scene, const WorldSettings& settings) {
    ReadModels read = take(read_models(models_of(scene)));
    const Bounds box = subject_bounds(read.made.front());
    const bool is_seen_from_above = scene.camera.eye_m.value_or(box.high_m).y >= box.low_m.y;
    const World floor = take(make_studio(box, scene.has_floor.value_or(is_seen_from_above), settings));
    LoadLog log{read.notes, read.files};
    const World covered = with_materials(floor, scene, log);
    Staged staged = stage(scene, {std::move(log), covered}, std::move(read.made));
    staged.subject = box;
    return staged;
}

Staged load_staged(const Options& options) {
    if (shows_model(options.scene)) {
        Staged staged = stage_subject(options.scene, options.world);
        staged.add_notes(options.notes);
        return staged;
    }
    // First, so that nobody waits for an import only to hear that a model is missing.
    ReadModels read = take(read_models(options.scene.models));
    LoadedWorld ground = load_world(options);
    ground.add(read);
    return stage(options.scene, std::move(ground), std::move(read.made));
}

}  // namespace talus::tool
