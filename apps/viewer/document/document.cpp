#include "viewer/document/document.hpp"

#include <cmath>

namespace talus::viewer {
namespace fs = std::filesystem;

Document::Document(Opening opening, OpenTerrain open_terrain, Offer offer, Notices& notices)
    : camera(opening.terrain.world, opening.terrain.first_view, opening.terrain.subject),
      editor(Editor::live_world_of(opening.terrain.world), notices),
      time_s(opening.scene.time_s),
      open_terrain_(std::move(open_terrain)),
      offer_(std::move(offer)),
      notices_(notices),
      defaults_(std::move(opening.defaults)),
      scene_(std::move(opening.scene)),
      as_saved_(scene_),
      terrain_(std::move(opening.terrain)),
      overrides_(std::move(opening.overrides)),
      scene_watch_(is_scene_file(opening.input) ? opening.scene_watch.value_or(FileWatch(opening.input))
                                                : FileWatch()),
      terrain_watch_(opening.terrain_watch.value_or(FileWatch(scene_.terrain))),
      importance_watch_(scene_.importance_file),
      texture_watches_(watch_textures(scene_.materials)),
      built_(scene_.materials) {
    if (terrain_.subject) camera.set_mode(CameraMode::orbit);
    resting_view_ = camera.view();
    if (!scene_file().empty()) text_ = read_scene_text(scene_file()).value_or(SceneText());
    note_read(terrain_.files);
    for (const std::string& note : terrain_.notes) notices_.tell(note);
    tell_of_hidden_paint({});
    if (scene_.camera.up.value_or(LookAt().up) != LookAt().up)
        notices_.tell("The viewer keeps the horizon level, whatever 'up' says");
}

void Document::take_as_saved(Scene scene) {
    as_saved_ = std::move(scene);
    changes_ = changes_between(as_saved_, scene_);
}

Scene Document::scene_in_view() const {
    const LookAt view = camera.view();
    Scene scene = scene_;
    scene.camera = {.eye_m = view.eye_m, .target_m = view.target_m, .size_px = scene_.camera.size_px};
    if (view.fov_degrees != LookAt().fov_degrees) scene.camera.fov_degrees = view.fov_degrees;
    scene.time_s = shown_time_s();
    return scene;
}

double Document::shown_time_s() const {
    return time_s == scene_.time_s ? time_s : std::round(time_s * 1000) / 1000;
}

fs::path Document::loading() const {
    return requests_.empty() || read_ ? fs::path() : requests_.front().file;
}

Result<> Document::adopt(const Scene& scene, const std::optional<LiveWorld>& world) {
    return validate(scene).and_then([&] { return offer_(scene, world); }).map([&] {
        scene_ = scene;
        changes_ = changes_between(as_saved_, scene_);
        if (scene.importance_file != importance_watch_.path())
            importance_watch_ = FileWatch(scene.importance_file);
    });
}

void Document::change(Scene scene) {
    for (const SceneChange& changed : changes_between(scene_, scene))
        if (changed.section == "look") scene.given.insert(changed.setting.name);
    const bool edits_materials = scene.materials != scene_.materials;
    if (const Result<> adopted = adopt(scene); !adopted) {
        notices_.warn(adopted.error());
    } else if (edits_materials) {
        materials_edited_at_ = FileWatch::Clock::now();
    }
}

void Document::take_back(const Error& refusal) {
    notices_.warn(refusal);
    if (const std::optional<Scene> drawn = std::exchange(drawn_scene_, std::nullopt)) change(*drawn);
}

void Document::go_home() {
    camera.go_to(scene_.camera.applied_to(terrain_.first_view));
    resting_view_ = camera.view();
}

}  // namespace talus::viewer
