#pragma once

#include <deque>
#include <future>
#include <set>

#include "outputs/guard.hpp"
#include "viewer/document/camera_rig.hpp"
#include "viewer/document/editor.hpp"
#include "viewer/document/loading.hpp"
#include "viewer/document/unsaved_changes.hpp"
#include "viewer/notices.hpp"

namespace talus::viewer {

/// What the viewer opens with.
struct Opening {
    std::filesystem::path input;
    std::vector<Setting> overrides;  ///< Each goes on overriding a scene file, until a change to it is saved.
    Scene defaults;                  ///< For what no scene file or override gives.
    Scene scene;                     ///< Loaded from those three.
    Terrain terrain;
    /// From before the terrain was read, which may take minutes. If left out, they start now.
    std::optional<FileWatch> scene_watch;
    std::optional<FileWatch> terrain_watch;
};

/// The file whose name the user gives. The other's follows from it.
enum class SaveSubject : std::uint8_t { scene, world };

/// What one save writes. An empty name is left out.
struct SaveFiles {
    std::filesystem::path scene;
    std::filesystem::path world;
};

/// A file that has been read, and would lose unsaved changes. It waits until they are saved, or until the
/// user has decided.
struct HeldFile {
    std::filesystem::path file;
    std::string threatened_parts;
};

/// The scene in view, and the files behind it. Whatever is refused or cannot be read gives a notice, and
/// leaves all else as it was. It knows no window.
class Document {
public:
    /// Offers a scene to whatever draws it, which may refuse. A world comes with it only if that is another.
    using Offer = std::function<Result<>(const Scene&, const std::optional<LiveWorld>&)>;

    Document(Opening opening, OpenTerrain open_terrain, Offer offer, Notices& notices);

    CameraRig camera;
    std::optional<Camera> frozen_camera;  ///< What detail and culling follow instead.
    Editor editor;                        ///< The document's `poll` takes in what it has done.
    double time_s = 0;                    ///< Of the waves and the animations. It starts from the scene's.
    bool is_paused = false;               ///< Time stands still. Only then does a save store it.

    const Scene& scene() const { return scene_; }
    /// With the camera and the time where they are now.
    Scene scene_in_view() const;
    /// With its edits.
    const World& world() const { return terrain_.world; }
    const Terrain& terrain() const { return terrain_; }
    /// To the millisecond, so that a short number gives exactly this moment.
    double shown_time_s() const;
    /// Rises whenever the editor gets another world.
    int world_number() const { return world_number_; }
    /// Empty until one is opened or saved.
    const std::filesystem::path& scene_file() const { return scene_watch_.path(); }
    /// The file being read, or empty.
    std::filesystem::path loading() const;

    void change(Scene scene);
    /// Some settings are refused only when they come to be drawn. The last that were drawn then return.
    void confirm_drawn() { drawn_scene_ = scene_; }
    void take_back(const Error& refusal);
    void go_home();

    /// A scene, or a terrain, which takes over the settings in use. `poll` brings it in.
    void open(const std::filesystem::path& file);
    void open_importance(const std::filesystem::path& file);
    /// Takes in what has been read, and starts on what has been edited. True if anything arrived.
    bool poll();

    /// Moving the camera does not count, though a save stores it.
    bool has_unsaved_changes() const { return editor.has_unsaved_edits() || !changes_.empty(); }
    std::string unsaved_parts() const { return parts_named(editor.has_unsaved_edits(), changes_); }
    /// Those that no flag can give.
    bool has_unsaved_tables() const {
        return scene_.materials != as_saved_.materials || scene_.models != as_saved_.models;
    }
    std::optional<HeldFile> held_file() const;
    void decide_on_held_file(bool discards_changes);

    /// Nothing if the user must give a name.
    std::optional<SaveFiles> usual_files(SaveSubject subject) const;
    std::filesystem::path suggested_name(SaveSubject subject) const;
    /// For a name that ends in .toml or .talus.
    SaveFiles files_named(const std::filesystem::path& file) const;
    std::optional<outputs::Objection> objection_to(const SaveFiles& files) const;
    /// Only while the editor is idle. False if it is refused. A world is written in the background, and
    /// `poll` then writes the scene.
    bool save(const SaveFiles& files, bool overrules = false);
    /// For an end that nobody could be asked about: saves what is unsaved by unused names, and waits.
    void rescue();

    /// For files that others read on its behalf, so that no output replaces one.
    void note_read(std::span<const std::filesystem::path> files) {
        files_read_.insert(files.begin(), files.end());
    }
    outputs::Plan plan_for(std::vector<outputs::Output> outputs) const;

private:
    struct SceneSave {
        Scene before;
        Scene after;
        SceneText text;
        bool is_needed = true;
    };

    struct PendingScene {
        std::filesystem::path file;
        std::optional<FileStamp> replaced;  ///< The version that may be replaced.
    };

    Result<> adopt(const Scene& scene, const std::optional<LiveWorld>& world = {});
    void take_as_saved(Scene scene);

    std::filesystem::path usual_world() const;
    Result<SceneSave> scene_save(const SaveFiles& files) const;
    bool write_scene(const PendingScene& pending);
    bool take_edits(std::chrono::milliseconds patience);
    void follow_saved_world(const FileWatch& saved);

    bool take_files();
    void withdraw_reloads(LoadRequest::Kind kind);
    MergedScene merged(const LoadRequest& request, const Loaded& read) const;
    std::vector<LayerRename> paint_renames(const Loaded& loaded) const;
    Result<> arrive(const LoadRequest& request, Loaded loaded);
    void take_terrain(Loaded loaded, LiveWorld live, bool has_the_history);
    void note_renames(std::span<const LayerRename> renames);
    void tell_of_hidden_paint(const std::vector<std::string>& known);
    void go_to_first_view();
    void follow_camera(const SceneCamera& before);
    void request_edited_files();

    OpenTerrain open_terrain_;
    Offer offer_;
    Notices& notices_;
    Scene defaults_;
    Scene scene_;
    Scene as_saved_;                    // Or as opened. It has the overrides too, so they count as no change.
    std::vector<SceneChange> changes_;  // From that to the scene.
    SceneText text_;                    // The last version of the scene's file that was taken in or written.
    LookAt resting_view_;               // Where the file or the flags put the camera.
    std::optional<Scene> drawn_scene_;
    Terrain terrain_;
    std::vector<Setting> overrides_;
    FileWatch scene_watch_;
    FileWatch terrain_watch_;
    FileWatch importance_watch_;
    std::vector<FileWatch> texture_watches_;
    SceneMaterials built_;  // What the world was made with.
    // When the panel last edited the materials. A new world, if that needs one, waits until the slider rests.
    std::optional<FileWatch::Clock::time_point> materials_edited_at_;
    std::set<std::filesystem::path> files_read_;
    PendingScene pending_scene_;  // Follows the world that the editor is writing.
    bool has_saved_world_ = false;
    int world_number_ = 0;
    std::deque<LoadRequest> requests_;  // The first is being read.
    std::future<Result<Loaded>> reading_;
    std::optional<Result<Loaded>> read_;  // What that gave, until it may arrive.
    bool is_read_stale_ = false;          // A save may have changed the files since.
};

}  // namespace talus::viewer
