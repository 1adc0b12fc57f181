// How files, opened or edited, reach a document.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "talus/url.hpp"
#include "viewer/document/document.hpp"
#include "viewer/document/material_edits.hpp"

namespace talus::viewer {
namespace fs = std::filesystem;
namespace {

using Kind = LoadRequest::Kind;

constexpr std::chrono::milliseconds resting_time{300};

/// For any file but a scene.
Scene with_file(Scene in_use, const LoadRequest& request, const Scene& loaded) {
    if (request.kind != Kind::importance && request.is_reload) return in_use;
    if (request.kind == Kind::terrain) {
        in_use.terrain = loaded.terrain;
        in_use.import = loaded.import;
        in_use.origin_m = loaded.origin_m;
        in_use.camera = loaded.camera;
        // These were painted and placed for the other map.
        in_use.materials = {};
        in_use.water = {};
        in_use.models.clear();
        in_use.subject = loaded.subject;
        in_use.has_floor.reset();
        in_use.look.lights.clear();
        in_use.given.erase(lights_key);
    }
    // Another terrain has none: a map is painted for one.
    in_use.importance_file = loaded.importance_file;
    in_use.renderer.detail.factors.importance = loaded.renderer.detail.factors.importance;
    return in_use;
}

const std::optional<Look>& baked_look_of(const Loaded& loaded, const World& in_use) {
    return (loaded.terrain ? loaded.terrain->world : in_use).appearance_info().look;
}

}  // namespace

/// The user may have moved sliders while a file was read, so it brings only what is its own.
MergedScene Document::merged(const LoadRequest& request, const Loaded& read) const {
    const std::optional<Look>& baked_look = baked_look_of(read, world());
    if (request.kind != Kind::scene)
        return {with_baked_look(with_file(scene_, request, read.scene), baked_look)};
    const Scene theirs = with_baked_look(read.as_saved, baked_look);
    if (!request.is_reload) return {theirs};
    MergedScene result =
        merge_changes(with_baked_look(as_saved_, baked_look), with_baked_look(scene_, baked_look), theirs);
    // The ground may be saved in a world that the file does not name yet.
    if (read.keeps_heights && !is_same_file(theirs.terrain, scene_.terrain))
        put_on_world(result.scene, scene_.terrain);
    return result;
}

std::optional<HeldFile> Document::held_file() const {
    if (!read_ || !*read_ || is_read_stale_) return std::nullopt;
    const LoadRequest& request = requests_.front();
    if (request.is_withdrawn || request.discards_changes || request.kind == Kind::importance)
        return std::nullopt;
    const Loaded& read = **read_;
    const bool replaces_ground = read.terrain && !read.keeps_heights && editor.has_unsaved_edits();
    const std::string parts =
        request.is_reload ? parts_named(replaces_ground, merged(request, read).lost) : unsaved_parts();
    return parts.empty() ? std::nullopt : std::optional(HeldFile{request.file, parts});
}

void Document::decide_on_held_file(bool discards_changes) {
    if (!held_file()) return;
    (discards_changes ? requests_.front().discards_changes : requests_.front().is_withdrawn) = true;
}

void Document::withdraw_reloads(Kind kind) {
    for (LoadRequest& request : requests_)
        if (request.kind == kind && request.is_reload) request.is_withdrawn = true;
    is_read_stale_ = read_ || reading_.valid();
}

/// Those that keep paint in sight which the new materials would hide.
std::vector<LayerRename> Document::paint_renames(const Loaded& loaded) const {
    if (!loaded.terrain || !loaded.keeps_heights) return {};
    std::vector<LayerRename> renames = renames_between(as_saved_.materials, loaded.as_saved.materials);
    if (renames.empty()) return {};
    if (const Result<World> plain = world().with(loaded.terrain->world.appearance()))
        std::erase_if(renames, [&](const LayerRename& rename) {
            return std::ranges::count(plain->appearance_info().hidden_paint, rename.from) == 0;
        });
    return renames;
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
        requests_.push_back({Kind::scene, scene_watch_.path(), true, overrides_});
    } else if (importance_watch_.has_changed(now)) {
        requests_.push_back({Kind::importance, importance_watch_.path(), true});
    } else if (terrain_watch_.has_changed(now)) {
        requests_.push_back({Kind::terrain, terrain_watch_.path(), true});
    } else if (const fs::path texture = edited_file(texture_watches_, now); !texture.empty()) {
        requests_.push_back({Kind::materials, texture, true});
    } else if (materials_edited_at_ && now - *materials_edited_at_ >= resting_time) {
        materials_edited_at_.reset();
        if (needs_rebuilding(built_, scene_.materials))
            requests_.push_back({Kind::materials, "the layers", true});
    }
}

bool Document::poll() {
    // A small edit is done in this time, and so shows at once.
    const bool is_edited = take_edits(std::chrono::milliseconds(4));
    return take_files() || is_edited;
}

bool Document::take_files() {
    // The editor may be writing the terrain's own file, and must be idle for its world to be replaced.
    if (editor.is_busy()) return false;
    if (requests_.empty()) request_edited_files();
    if (requests_.empty()) return false;
    if (!read_) {
        if (!reading_.valid())
            reading_ =
                std::async(std::launch::async, load, requests_.front(),
                           InUse{scene_in_view(), as_saved_, terrain_, built_}, defaults_, open_terrain_);
        if (reading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
        read_ = reading_.get();
    }
    if (std::exchange(is_read_stale_, false) && !requests_.front().is_withdrawn) read_.reset();
    if (!read_ || held_file()) return false;

    const LoadRequest request = std::move(requests_.front());
    requests_.pop_front();
    Result<Loaded> read = std::move(*read_);
    read_.reset();
    if (request.is_withdrawn) return true;
    const Result<> arrived =
        std::move(read).and_then([&](Loaded&& loaded) { return arrive(request, std::move(loaded)); });
    if (!arrived) notices_.warn(arrived.error());
    return true;
}

Result<> Document::arrive(const LoadRequest& request, Loaded loaded) {
    const Scene before = scene_;
    const bool is_new_terrain = request.kind == Kind::terrain && !request.is_reload;
    const std::optional<Look> baked_look = baked_look_of(loaded, world());
    const MergedScene merge = merged(request, loaded);
    const Scene& scene = merge.scene;
    const std::vector<LayerRename> renames = paint_renames(loaded);
    const bool keeps_edits = loaded.keeps_heights && (editor.is_edited() || !renames.empty());
    std::optional<LiveWorld> live;
    if (loaded.terrain) {
        const World& read = loaded.terrain->world;
        const Result<LiveWorld> made =
            keeps_edits ? editor.world().with(read.appearance(), renames) : Editor::live_world_of(read);
        if (!made) return tl::unexpected(made.error());
        live = *made;
    }
    if (Result<> adopted = adopt(scene, live); !adopted) return adopted;

    if (request.kind == Kind::scene || is_new_terrain) {
        scene_watch_ = is_new_terrain ? FileWatch() : loaded.watch;
        text_ = loaded.text;
        overrides_ = is_new_terrain ? overrides_for_any_terrain(overrides_) : request.overrides;
        as_saved_ = is_new_terrain ? scene : loaded.as_saved;
    }
    take_as_saved(with_baked_look(as_saved_, baked_look));
    notices_.dismiss_problems();
    for (const SceneChange& change : merge.superseded)
        notices_.tell(fmt::format("The file's new {} replaces the panel's {}", change.setting.name,
                                  change.setting.text));
    notices_.tell(
        fmt::format("{} {}", request.is_reload ? "Reloaded" : "Opened", file_name_of(request.file).string()));
    if (live) take_terrain(std::move(loaded), *live, keeps_edits);
    note_renames(renames);
    if (scene.time_s != before.time_s) time_s = scene.time_s;
    if (request.kind != Kind::importance &&
        (!request.is_reload || !is_same_file(before.terrain, scene.terrain))) {
        go_to_first_view();
    } else {
        follow_camera(before.camera);
    }
    return {};
}

void Document::go_to_first_view() {
    frozen_camera.reset();
    camera.go_to(terrain_.first_view);
    if (terrain_.subject) camera.set_mode(CameraMode::orbit);
    resting_view_ = camera.view();
}

void Document::note_renames(std::span<const LayerRename> renames) {
    for (const LayerRename& rename : renames) {
        // The world's file has the paint under the old name.
        editor.mark_unsaved();
        notices_.tell(fmt::format("The paint of '{}' is now that of '{}'", rename.from, rename.to));
    }
}

void Document::tell_of_hidden_paint(const std::vector<std::string>& known) {
    for (const std::string& name : world().appearance_info().hidden_paint)
        if (std::ranges::count(known, name) == 0)
            notices_.tell(fmt::format("The paint of '{}' is hidden until a layer has that name again", name));
}

void Document::take_terrain(Loaded loaded, LiveWorld live, bool has_the_history) {
    const std::vector<std::string> known =
        loaded.keeps_heights ? world().appearance_info().hidden_paint : std::vector<std::string>();
    editor.replace_world(std::move(live), has_the_history);
    if (!loaded.keeps_heights) {
        terrain_watch_ = loaded.terrain_watch;
        has_saved_world_ = false;
        files_read_.clear();
    }
    ++world_number_;
    if (loaded.terrain) terrain_ = std::move(*loaded.terrain);
    terrain_.world = editor.world().now();
    tell_of_hidden_paint(known);
    note_read(terrain_.files);
    for (const std::string& note : terrain_.notes) notices_.tell(note);
    camera.subject = terrain_.subject;
    camera.set_world(world());
    drawn_scene_.reset();
    built_ = std::move(loaded.scene.materials);
    texture_watches_ = std::move(loaded.texture_watches);
    // The panel may have moved on while this was read.
    materials_edited_at_ = FileWatch::Clock::now();
}

/// An edit moves the camera only if it was an edit of the camera.
void Document::follow_camera(const SceneCamera& before) {
    const SceneCamera& now = scene_.camera;
    if (now.has_pose() &&
        (now.eye_m != before.eye_m || now.target_m != before.target_m || now.up != before.up)) {
        camera.go_to(now.applied_to(camera.view()));
        resting_view_ = camera.view();
    }
    if (now.fov_degrees != before.fov_degrees)
        resting_view_.fov_degrees = camera.fov_degrees = now.fov_degrees.value_or(LookAt().fov_degrees);
}

}  // namespace talus::viewer
