#include "document.hpp"

#include <fmt/core.h>

#include "talus/url.hpp"

namespace talus::viewer {
namespace fs = std::filesystem;
namespace {

using Kind = LoadRequest::Kind;

/// The user may have moved sliders while a file was read, so it brings only what is its own.
Scene merged(Scene in_use, const LoadRequest& request, const Scene& loaded) {
    if (request.kind == Kind::scene) return loaded;
    if (request.kind == Kind::terrain && request.is_reload) return in_use;
    if (request.kind == Kind::terrain) {
        in_use.terrain = loaded.terrain;
        in_use.import = loaded.import;
        in_use.origin_m = loaded.origin_m;
        in_use.camera = loaded.camera;
    }
    // Another terrain has none: a map is painted for one.
    in_use.importance_file = loaded.importance_file;
    in_use.detail.factors.importance = loaded.detail.factors.importance;
    return in_use;
}

}  // namespace

Document::Document(Opening opening, OpenTerrain open_terrain, Offer offer, Notices& notices)
    : camera(opening.terrain.world, opening.terrain.first_view),
      open_terrain_(std::move(open_terrain)),
      offer_(std::move(offer)),
      notices_(notices),
      defaults_(std::move(opening.defaults)),
      scene_(std::move(opening.scene)),
      as_saved_(scene_),
      terrain_(std::move(opening.terrain)),
      overrides_(std::move(opening.overrides)),
      scene_watch_(is_scene_file(opening.input) ? opening.input : fs::path()),
      terrain_watch_(scene_.terrain),
      importance_watch_(scene_.importance_file) {
    for (const std::string& note : terrain_.notes) notices_.tell(note);
    if (scene_.camera.up.value_or(LookAt().up) != LookAt().up)
        notices_.tell("The viewer keeps the horizon level, whatever 'up' says");
}

void Document::tell_unsaved() const {
    std::string flags;
    for (const auto& [name, text] : changed_settings(scene_, as_saved_))
        flags += fmt::format(" --{}={}", name, text);
    if (!flags.empty()) notices_.tell("These settings were not saved:" + flags);
}

Scene Document::scene_in_view() const {
    const LookAt view = camera.view();
    Scene scene = scene_;
    scene.camera = {.eye_m = view.eye_m, .target_m = view.target_m, .size_px = scene_.camera.size_px};
    if (view.fov_degrees != LookAt().fov_degrees) scene.camera.fov_degrees = view.fov_degrees;
    return scene;
}

fs::path Document::loading() const {
    return requests_.empty() ? fs::path() : requests_.front().file;
}

Result<> Document::adopt(const Scene& scene, const World& world) {
    return validate(scene).and_then([&] { return offer_(scene, world); }).map([&] {
        scene_ = scene;
        if (scene.terrain != terrain_watch_.path()) terrain_watch_ = FileWatch(scene.terrain);
        if (scene.importance_file != importance_watch_.path())
            importance_watch_ = FileWatch(scene.importance_file);
    });
}

void Document::change(const Scene& scene) {
    if (const Result<> adopted = adopt(scene, world()); !adopted) notices_.warn(adopted.error());
}

void Document::take_back(const Error& refusal) {
    notices_.warn(refusal);
    if (const std::optional<Scene> drawn = std::exchange(drawn_scene_, std::nullopt)) change(*drawn);
}

void Document::go_home() {
    camera.go_to(scene_.camera.applied_to(terrain_.first_view));
}

void Document::open(const fs::path& file) {
    requests_.push_back({is_scene_file(file) ? Kind::scene : Kind::terrain, file});
}

void Document::open_importance(const fs::path& file) {
    requests_.push_back({Kind::importance, file});
}

void Document::request_edited_files() {
    const auto now = FileWatch::Clock::now();
    if (scene_watch_.has_changed(now)) {
        requests_.push_back({Kind::scene, scene_watch_.path(), true, overrides_, as_saved_});
    } else if (importance_watch_.has_changed(now)) {
        requests_.push_back({Kind::importance, importance_watch_.path(), true});
    } else if (terrain_watch_.has_changed(now)) {
        requests_.push_back({Kind::terrain, terrain_watch_.path(), true});
    }
}

bool Document::poll() {
    if (requests_.empty()) request_edited_files();
    if (requests_.empty()) return false;
    if (!reading_.valid())
        reading_ = std::async(std::launch::async, load, requests_.front(), scene_in_view(), defaults_,
                              open_terrain_);
    if (reading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;

    const LoadRequest request = std::move(requests_.front());
    requests_.pop_front();
    const Result<> arrived =
        reading_.get().and_then([&](Loaded&& loaded) { return arrive(request, std::move(loaded)); });
    if (!arrived) notices_.warn(arrived.error());
    return true;
}

Result<> Document::arrive(const LoadRequest& request, Loaded loaded) {
    const Scene before = scene_;
    if (request.kind == Kind::scene && !request.is_reload) tell_unsaved();
    const Scene scene = merged(scene_, request, loaded.scene);
    if (Result<> adopted = adopt(scene, loaded.terrain ? loaded.terrain->world : world()); !adopted)
        return adopted;

    if (request.kind == Kind::scene) as_saved_ = loaded.as_saved;
    notices_.dismiss_problems();
    notices_.tell(
        fmt::format("{} {}", request.is_reload ? "Reloaded" : "Opened", file_name_of(request.file).string()));
    if (request.kind == Kind::scene || (request.kind == Kind::terrain && !request.is_reload)) {
        scene_watch_ = request.kind == Kind::scene ? loaded.watch : FileWatch();
        overrides_ = request.overrides;
    }
    if (loaded.terrain) {
        terrain_ = std::move(*loaded.terrain);
        for (const std::string& note : terrain_.notes) notices_.tell(note);
        camera.set_world(world());
        drawn_scene_.reset();
    }
    if (request.kind != Kind::importance &&
        (!request.is_reload || !is_same_file(before.terrain, scene.terrain))) {
        frozen_camera.reset();
        camera.go_to(terrain_.first_view);
    } else {
        follow_camera(before.camera);
    }
    return {};
}

/// An edit moves the camera only if it was an edit of the camera.
void Document::follow_camera(const SceneCamera& before) {
    const SceneCamera& now = scene_.camera;
    if (now.has_pose() &&
        (now.eye_m != before.eye_m || now.target_m != before.target_m || now.up != before.up))
        camera.go_to(now.applied_to(camera.view()));
    if (now.fov_degrees != before.fov_degrees)
        camera.fov_degrees = now.fov_degrees.value_or(LookAt().fov_degrees);
}

bool Document::would_overwrite(const fs::path& file) const {
    const std::optional<FileStamp> stamp = stamp_of(file);
    return stamp && stamp != saved_stamp_;
}

bool Document::save(const fs::path& file) {
    const Scene scene = scene_in_view();
    if (const Result<> saved = save_scene(file, scene); !saved) {
        notices_.warn(saved.error());
        return false;
    }
    scene_ = as_saved_ = scene;
    overrides_.clear();
    scene_watch_ = FileWatch(file);
    saved_stamp_ = stamp_of(file);
    notices_.tell(fmt::format("Saved {}. Edit it, and the view follows", file.string()));
    return true;
}

}  // namespace talus::viewer
