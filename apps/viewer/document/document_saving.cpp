// One save for all that a document holds: the ground goes to a world, and the rest to a scene that names it.

#include <fmt/format.h>

#include "outputs/existing_file.hpp"
#include "talus/url.hpp"
#include "talus/vulkan/scene_settings.hpp"
#include "viewer/document/document.hpp"
#include "viewer/document/exports.hpp"
#include "viewer/document/world_saving.hpp"

namespace talus::viewer {
namespace fs = std::filesystem;
namespace {

bool is_world_file(const fs::path& file) {
    return !is_url(file) && outputs::format_of(file) == outputs::Format::world;
}

/// A file that is gone has no identity, and is known by its name.
bool is_file_in_use(const fs::path& file, const fs::path& in_use) {
    return !file.empty() && (file == in_use || is_same_file(file, in_use));
}

fs::path with_extension(fs::path file, const char* extension) {
    return file.replace_extension(extension);
}

Result<> check_drawing(const Scene& scene) {
    return validate(vulkan::renderer_settings(scene));
}

}  // namespace

fs::path Document::usual_world() const {
    if (is_world_file(scene_.terrain)) return scene_.terrain;
    return scene_file().empty() ? fs::path() : unused_name(with_extension(scene_file(), ""), ".talus");
}

std::optional<SaveFiles> Document::usual_files(SaveSubject subject) const {
    if (subject == SaveSubject::world)
        return has_saved_world_ ? std::optional(files_named(scene_.terrain)) : std::nullopt;
    if (!scene_file().empty()) return files_named(scene_file());
    if (!editor.has_unsaved_edits() || !changes_.empty() || usual_world().empty()) return std::nullopt;
    return SaveFiles{.world = usual_world()};
}

fs::path Document::suggested_name(SaveSubject subject) const {
    if (subject == SaveSubject::world) return unused_edited_name({}, scene_.terrain, ".talus");
    return unused_name(file_name_of(scene_.terrain).stem(), ".toml");
}

SaveFiles Document::files_named(const fs::path& file) const {
    if (!is_scene_file(file))
        return {scene_file().empty() && !changes_.empty() ? with_extension(file, ".toml") : scene_file(),
                file};
    if (!editor.has_unsaved_edits()) return {file};
    return {file, is_file_in_use(file, scene_file()) ? usual_world() : with_extension(file, ".talus")};
}

outputs::Plan Document::plan_for(std::vector<outputs::Output> outputs) const {
    outputs::Plan plan = outputs::plan_reading(scene_, scene_file(), std::move(outputs));
    plan.command = command_name;
    plan.read.insert(plan.read.end(), files_read_.begin(), files_read_.end());
    return plan;
}

Result<Document::SceneSave> Document::scene_save(const SaveFiles& files) const {
    SceneSave save{as_saved_, scene_};
    if (scene_file().empty()) {
        const Result<Scene> bare = merge_scene(scene_.terrain, preview_overrides(overrides_), defaults_);
        if (!bare) return tl::unexpected(bare.error());
        save.before = with_baked_look(*bare, world().appearance_info().look);
    }
    if (!files.world.empty()) put_on_world(save.after, files.world);
    const LookAt view = camera.view();
    SceneCamera& stored = save.after.camera;
    if (scene_file().empty() || view.eye_m != resting_view_.eye_m ||
        view.target_m != resting_view_.target_m) {
        // Both are stored, even if one is still as a flag gave it.
        save.before.camera.eye_m = save.before.camera.target_m = std::nullopt;
        stored = {view.eye_m, view.target_m, std::nullopt, stored.fov_degrees, stored.size_px};
    }
    if (view.fov_degrees != resting_view_.fov_degrees) stored.fov_degrees = view.fov_degrees;
    if (is_paused) save.after.time_s = shown_time_s();
    return moved_to(text_, files.scene)
        .and_then(
            [&](const SceneText& text) { return with_changes(text, save.before, save.after, check_drawing); })
        .map([&](SceneText&& text) {
            save.is_needed = text.text != text_.text || !is_same_file(files.scene, scene_file());
            save.text = std::move(text);
            return std::move(save);
        });
}

std::optional<outputs::Objection> Document::objection_to(const SaveFiles& files) const {
    std::vector<outputs::Output> written;
    if (!files.world.empty()) written.push_back({files.world, outputs::Kind::world});
    if (!files.scene.empty()) {
        const Result<SceneSave> save = scene_save(files);
        if (!save) return outputs::Objection{save.error().message, false};
        if (save->is_needed) written.push_back({files.scene, outputs::Kind::scene});
    }
    if (std::optional<outputs::Objection> conflict = outputs::conflict_in(plan_for(written))) return conflict;

    // One button overrules them all, so the user must see them all.
    std::vector<std::string> causes;
    for (const outputs::Output& output : written) {
        const bool is_world = output.kind == outputs::Kind::world;
        if (const std::optional<outputs::Objection> objection = outputs::objection_to(plan_for({output}))) {
            causes.push_back(objection->cause);
        } else if (!is_file_in_use(output.path, is_world ? scene_.terrain : scene_file())) {
            if (stamp_of(output.path))
                causes.push_back(
                    fmt::format("'{}' exists, and all that it holds would be lost", output.path.string()));
        } else if (is_world) {
            if (const auto loss = loss_in_place(world(), terrain_watch_)) causes.push_back(*loss);
        } else if (scene_watch_.has_other_version()) {
            causes.push_back(changed_elsewhere(output.path));
        }
    }
    if (causes.empty()) return std::nullopt;
    return outputs::Objection{fmt::to_string(fmt::join(causes, ". "))};
}

bool Document::save(const SaveFiles& files, bool overrules) {
    // Before the judgement, so that no version slips in unjudged.
    WorldSave world_save{files.world, stamp_of(files.world)};
    const PendingScene pending{files.scene, stamp_of(files.scene)};
    if (const auto objection = objection_to(files);
        objection && !(overrules && objection->can_be_overruled)) {
        notices_.warn({objection->cause});
        return false;
    }
    if (files.world.empty()) return write_scene(pending);

    world_save.provenance = outputs::provenance_for(plan_for({}), files.world);
    if (is_same_file(files.world, scene_.terrain)) {
        // The scene's materials lie over the world's own, and are no change to it.
        if (!scene_.materials.empty())
            world_save.appearance = [file = files.world] {
                return World::open(file).map(&World::appearance);
            };
    } else if (built_ != scene_.materials && terrain_.cover_again) {
        world_save.appearance = [cover = terrain_.cover_again, scene = scene_] {
            return cover(scene).map([](const Terrain& covered) { return covered.world.appearance(); });
        };
    }
    pending_scene_ = pending;
    editor.save([world_save](const World& world, const ProgressCallback& progress) {
        return write_world(world, world_save, progress);
    });
    return true;
}

bool Document::write_scene(const PendingScene& pending) {
    const Result<> written = scene_save({pending.file}).and_then([&](SceneSave&& save) -> Result<> {
        if (save.is_needed) {
            if (stamp_of(pending.file) != pending.replaced)
                return tl::unexpected(Error{changed_elsewhere(pending.file)});
            if (Result<> done = write_scene_text(save.text); !done) return done;
            scene_watch_ = FileWatch(pending.file);
            text_ = std::move(save.text);
            withdraw_reloads(LoadRequest::Kind::scene);
        }
        notices_.tell(save.is_needed ? "Saved " + pending.file.string()
                                     : pending.file.string() + " is up to date");
        overrides_ = standing_overrides(overrides_, changes_between(save.before, save.after));
        if (has_saved_world_) overrides_ = without_import_overrides(overrides_);
        resting_view_ = camera.view();
        scene_ = std::move(save.after);
        drawn_scene_.reset();
        take_as_saved(scene_);
        return {};
    });
    if (!written) notices_.warn(written.error());
    return written.has_value();
}

bool Document::take_edits(std::chrono::milliseconds patience) {
    const Editor::News news = editor.poll(patience);
    if (!news.has_any) return false;
    terrain_.world = editor.world().now();
    camera.set_world(world());
    if (news.saved_file) follow_saved_world(*news.saved_file);
    return true;
}

/// The file holds what is in view, so it becomes the scene's terrain without being read.
void Document::follow_saved_world(const FileWatch& saved) {
    if (is_world_file(scene_.terrain))
        std::erase_if(files_read_, [&](const fs::path& file) { return is_same_file(file, scene_.terrain); });
    put_on_world(scene_, saved.path());
    if (drawn_scene_) put_on_world(*drawn_scene_, saved.path());
    Scene as_saved = as_saved_;
    if (scene_file().empty()) put_on_world(as_saved, saved.path());
    take_as_saved(std::move(as_saved));
    terrain_watch_ = FileWatch(scene_.terrain, saved.first_version());
    has_saved_world_ = true;
    withdraw_reloads(LoadRequest::Kind::terrain);
    notices_.tell(fmt::format("Saved the world as {}", saved.path().string()));
    if (!pending_scene_.file.empty()) write_scene(pending_scene_);
}

void Document::rescue() {
    const auto finish = [&] {
        while (editor.is_busy()) take_edits(std::chrono::seconds(1));
    };
    finish();
    std::error_code ignored;
    // The working folder may be read-only or full.
    for (const fs::path& folder : {fs::path(), fs::temp_directory_path(ignored)}) {
        if (!has_unsaved_changes()) return;
        SaveFiles files;
        if (editor.has_unsaved_edits()) files.world = unused_edited_name(folder, scene_.terrain, ".talus");
        if (!scene_file().empty() || !changes_.empty())
            files.scene =
                unused_edited_name(folder, scene_file().empty() ? scene_.terrain : scene_file(), ".toml");
        // A scene that cannot be written must not take the ground along.
        if (!save(files) && !files.world.empty()) save({.world = files.world});
        finish();
    }
    if (has_unsaved_changes()) notices_.warn({fmt::format("The changes to {} are lost", unsaved_parts())});
}

}  // namespace talus::viewer
