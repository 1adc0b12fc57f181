#include "viewer/workbench.hpp"

#include <fmt/core.h>

#include "talus/studio.hpp"
#include "talus/url.hpp"
#include "viewer/document/exports.hpp"
#include "viewer/document/scene_edits.hpp"
#include "viewer/panels/overlays.hpp"
#include "viewer/tools/tool_marks.hpp"

namespace talus::viewer {

Workbench::Workbench(Document& document, Notices& notices, Window& window, const vulkan::DeviceInfo& device,
                     const ViewerSettings& settings)
    : document_(document),
      notices_(notices),
      window_(window),
      render_flags_(settings.render_flags),
      toolbox_(document, settings.open_stamp, notices),
      scenery_updater_(document, settings.open_models, notices),
      save_dialog_(document),
      prompt_(document, window, save_dialog_),
      cost_panel_(device) {}

Result<Shot> Workbench::shot() const {
    LookAt view = document_.camera.view();
    view.size_px = size_px_;
    return make_camera(view, document_.terrain().subject).map([&](const Camera& camera) {
        return Shot{camera, document_.frozen_camera, cost_panel_.keeps_drawing(), scenery_updater_.scenery(),
                    document_.shown_time_s()};
    });
}

Result<Shot> Workbench::update(Actions actions, Elapsed elapsed, glm::ivec2 size_px) {
    // After a stall the camera should not leap.
    constexpr double longest_step_s = 0.25;
    size_px_ = size_px;
    document_.camera.steer(actions.steering, std::min(elapsed.awake_s, longest_step_s));
    scenery_updater_.update(elapsed.awake_s, toolbox_.sculptor.is_stroking());
    return shot().and_then([&](const Shot& steered) {
        if (recorder_) recorder_->add(steered.camera, elapsed.in_all_s);
        toolbox_.update(actions.pointing, steered.camera, std::min(elapsed.in_all_s, longest_step_s));
        lay_out(steered, actions);
        for (const Tool tool : actions.toggled_tools) toolbox_.toggle(tool);
        if (!actions.toggled_tools.empty() && toolbox_.tool()) settings_panel_.shows_tools = true;
        for (const Command command : actions.commands) run(command);
        const std::filesystem::path& file =
            document_.scene_file().empty() ? document_.scene().terrain : document_.scene_file();
        window_.set_title(file_name_of(file).string() +
                          (document_.has_unsaved_changes() ? "* - Talus" : " - Talus"));
        return shot();
    });
}

void Workbench::lay_out(const Shot& shot, Actions& actions) {
    show_tool_marks(toolbox_, shot.camera);
    if (shot.selection_camera) show_frustum(shot.camera, *shot.selection_camera);
    if (shows_panels_) {
        settings_panel_.draw(document_, toolbox_, scenery_updater_, recorder_ != nullptr, actions);
        const float legend_height =
            show_legend(legend_of(document_.scene().look.show, document_.scene().renderer.pixel_error,
                                  document_.world().appearance_info().layers));
        cost_panel_.draw(document_.world().load_statistics().cached_bytes, shot.selection_camera.has_value(),
                         legend_height);
    }
    show_status(document_, recorder_ ? std::optional(recorder_->duration_s()) : std::nullopt);
    show_keys(shows_keys_);
    prompt_.draw();
    save_dialog_.draw();
    show_notices(notices_.current());
}

void Workbench::run(Command command) {
    switch (command) {
        case Command::fly:
            document_.camera.set_mode(CameraMode::fly);
            break;
        case Command::orbit:
            document_.camera.set_mode(CameraMode::orbit);
            break;
        case Command::walk:
            document_.camera.set_mode(CameraMode::walk);
            break;
        case Command::go_home:
            document_.go_home();
            break;
        case Command::toggle_freeze:
            if (const Result<Shot> now = shot())
                document_.frozen_camera = document_.frozen_camera ? std::nullopt : std::optional(now->camera);
            break;
        case Command::toggle_pause:
            document_.is_paused = !document_.is_paused;
            break;
        case Command::screenshot:
            wants_screenshot_ = true;
            break;
        case Command::copy_command:
            copy_command();
            break;
        case Command::save:
        case Command::save_as:
            save_dialog_.start(SaveSubject::scene, command == Command::save_as);
            break;
        case Command::save_world:
        case Command::save_world_as:
            if (toolbox_.check_ground())
                save_dialog_.start(SaveSubject::world, command == Command::save_world_as);
            break;
        case Command::discard:
            prompt_.discard();
            break;
        case Command::toggle_tools:
            settings_panel_.shows_tools = !settings_panel_.shows_tools;
            toolbox_.put_away();
            break;
        case Command::toggle_recording:
            toggle_recording();
            break;
        case Command::toggle_panels:
            shows_panels_ = !shows_panels_;
            break;
        case Command::toggle_keys:
            shows_keys_ = !shows_keys_;
            break;
        case Command::dismiss:
            shows_keys_ = false;
            notices_.dismiss();
            toolbox_.put_away();
            break;
        case Command::quit:
            window_.close();
            break;
        default:
            if (!toolbox_.run(command)) edit_scene(command);
    }
}

void Workbench::edit_scene(Command command) {
    Scene scene = document_.scene();
    if (command == Command::next_view || command == Command::previous_view)
        scene.look.show = cycled(scene.look.show, command == Command::next_view ? 1 : -1, Show::albedo);
    if (command == Command::next_rule || command == Command::previous_rule)
        cycle_rule(scene, command == Command::next_rule ? 1 : -1);
    if (command == Command::finer || command == Command::coarser)
        scene.renderer.pixel_error =
            std::clamp(scene.renderer.pixel_error * (command == Command::finer ? 0.5 : 2), min_pixel_error,
                       max_pixel_error);
    if (command == Command::toggle_morph) scene.renderer.detail.morph = !scene.renderer.detail.morph;
    document_.change(scene);
}

void Workbench::drop(const Event& event) {
    if (settings_panel_.is_on_importance(event.amount)) {
        document_.open_importance(event.file);
    } else if (toolbox_.tool() == Tool::stamp) {
        toolbox_.open_stamp(event.file);
    } else {
        document_.open(event.file);
    }
}

void Workbench::take_results(const Display& display) {
    if (const std::optional<FrameStatistics>& statistics = display.statistics()) cost_panel_.add(*statistics);
    const MissingTiles missing = display.missing_tiles();
    if (missing.failed > 0 && !had_failed_tiles_)
        notices_.warn(document_.world().load_statistics().last_failure.value_or(Error()));
    had_failed_tiles_ = missing.failed > 0 || (had_failed_tiles_ && missing.needed > 0);
    if (missing.needed > missing.failed || scenery_updater_.is_busy() ||
        !std::exchange(wants_screenshot_, false))
        return;
    const auto saved = display.read_picture().and_then([&](const Picture& picture) {
        return save_screenshot(file_stem("-photo"), picture, document_.plan_for({}));
    });
    if (saved) {
        notices_.tell(fmt::format("Wrote {}", saved->string()));
    } else {
        notices_.warn(saved.error());
    }
}

void Workbench::copy_command() {
    Scene scene = document_.scene_in_view();
    scene.camera.size_px = size_px_;
    const Result<std::string> command =
        render_command(scene, unused_name(file_stem("-render"), ".png"), render_flags_,
                       document_.scene_file(), document_.world().appearance_info().look);
    if (!command) {
        notices_.warn(command.error());
        return;
    }
    window_.set_clipboard(*command);
    notices_.tell(fmt::format(
        "Copied{}{}{}: {}", document_.frozen_camera ? ", without the frozen selection" : "",
        document_.editor.has_unsaved_edits() ? ", without the ground's unsaved edits" : "",
        document_.has_unsaved_tables() ? ", without the unsaved edits of layers and models" : "", *command));
}

void Workbench::toggle_recording() {
    if (recorder_) {
        // After a failure the recording goes on, so the user can try again.
        if (const Result<> saved = stop_recording(); !saved) notices_.warn(saved.error());
    } else if (const Result<Shot> now = shot()) {
        recorder_ = std::make_unique<PathRecorder>(now->camera);
    }
}

Result<> Workbench::stop_recording() {
    if (!recorder_) return {};
    return save_camera_path(file_stem("-path"), recorder_->poses(), document_.plan_for({}))
        .map([&](const std::filesystem::path& file) {
            notices_.tell(fmt::format("Wrote {}: {} frames for 'talus render --camera-path'", file.string(),
                                      recorder_->poses().size()));
            recorder_.reset();
        });
}

std::filesystem::path Workbench::file_stem(const char* suffix) const {
    return file_name_of(document_.scene().terrain).stem() += suffix;
}

}  // namespace talus::viewer
