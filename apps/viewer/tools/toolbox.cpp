#include "viewer/tools/toolbox.hpp"

#include "talus/url.hpp"

namespace talus::viewer {

Toolbox::Toolbox(Document& document, OpenStamp open_stamp, Notices& notices)
    : sculptor(document.editor),
      navigator(document.editor.world(), notices),
      document_(document),
      open_stamp_(std::move(open_stamp)),
      notices_(notices),
      world_number_(document.world_number()),
      map_(document.world().info()),
      surface_(document.editor.world()) {}

void Toolbox::toggle(Tool tool) {
    const bool was_in_hand = tool_ == tool;
    put_away();
    if (was_in_hand || !check_ground() || (tool == Tool::agent && !navigator.check_availability())) return;
    tool_ = tool;
    if (tool == Tool::agent) navigator.shows_mesh = true;
}

void Toolbox::put_away() {
    tool_.reset();
    sculptor.end_stroke();
}

bool Toolbox::check_ground() {
    if (!document_.terrain().subject) return true;
    notices_.tell("A model's floor cannot be edited or saved; place the model on a terrain, in a scene");
    return false;
}

void Toolbox::follow_world() {
    if (std::exchange(world_number_, document_.world_number()) == world_number_) return;
    const WorldInfo before = std::exchange(map_, document_.world().info());
    surface_ = Surface(document_.editor.world());
    sculptor.end_stroke();
    if (document_.terrain().subject) put_away();
    const bool is_same_map = before.origin_m == map_.origin_m &&
                             before.shape.spacing_m == map_.shape.spacing_m &&
                             before.shape.extent_m() == map_.shape.extent_m();
    navigator.set_world(document_.editor.world(), is_same_map);
    if (!is_same_map) {
        sculptor.settings = BrushSettings::suited_to(map_.shape);
        sculptor.forget_road();
    }
    sculptor.keep_to_layers();
}

void Toolbox::follow_stamp() {
    if (std::optional<Result<ReadStamp>> read = stamp_job_.take()) {
        if (*read) {
            notices_.tell("The stamp is " + stamp_name_);
            document_.note_read((*read)->files);
            sculptor.stamp = NamedStamp{stamp_name_, std::move((*read)->shape)};
        } else {
            notices_.warn(read->error());
        }
    }
    if (wanted_stamp_.empty() || stamp_job_.is_running()) return;
    stamp_name_ = file_name_of(wanted_stamp_).string();
    stamp_job_.start([open = open_stamp_, file = std::exchange(wanted_stamp_, {})](
                         const std::stop_token& /*stop*/) { return open(file); });
}

void Toolbox::update(const Pointing& pointing, const Camera& camera, double elapsed_s) {
    follow_world();
    follow_stamp();
    cursor_m_ = tool_ && pointing.at_px ? pick_ground(surface_, camera, *pointing.at_px) : std::nullopt;
    if (tool_ == Tool::agent) {
        if (pointing.is_pressed && cursor_m_) navigator.point_at(*cursor_m_);
    } else if (tool_ == Tool::stamp && !sculptor.stamp) {
        if (pointing.is_pressed) notices_.tell("Drop a heightmap on the window first");
    } else if (tool_) {
        sculptor.update(*tool_, pointing, cursor_m_, camera, elapsed_s);
        if (sculptor.is_stroking()) cursor_m_ = sculptor.stroke_point_m();
    }
    navigator.update(camera, elapsed_s);
}

bool Toolbox::run(Command command) {
    constexpr double size_step = 1.25;
    BrushSettings& settings = sculptor.settings;
    switch (command) {
        case Command::undo:
            document_.editor.undo();
            break;
        case Command::redo:
            document_.editor.redo();
            break;
        case Command::narrower:
        case Command::wider: {
            double& size_m = tool_ == Tool::road ? settings.road_width_m : settings.radius_m;
            size_m = std::clamp(size_m * (command == Command::wider ? size_step : 1 / size_step),
                                settings.least_radius_m, settings.greatest_radius_m);
            break;
        }
        case Command::lay_road:
            if (tool_ != Tool::road) break;
            if (sculptor.road_points_m().size() < 2)
                notices_.tell("Click at least two points of the road first");
            sculptor.lay_road();
            break;
        case Command::take_back:
            if (tool_ == Tool::road) sculptor.take_back_road_point();
            if (tool_ == Tool::agent) navigator.remove_agent();
            break;
        case Command::toggle_navmesh:
            navigator.shows_mesh = !navigator.shows_mesh && navigator.check_availability();
            break;
        default:
            return false;
    }
    return true;
}

bool Toolbox::is_active() const {
    const Editor& editor = document_.editor;
    return sculptor.is_stroking() || navigator.is_walking() || (editor.is_busy() && !editor.saved_share());
}

}  // namespace talus::viewer
