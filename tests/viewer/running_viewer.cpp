#include "viewer/running_viewer.hpp"

#include <cstdlib>
#include <sstream>

#include "support/results.hpp"
#include "support/waiting.hpp"
#include "talus/picture_files.hpp"
#include "tool/run_tool.hpp"

namespace talus::test {

RunningViewer::RunningViewer(const Arguments& arguments, const ScratchFolder& folder,
                             const std::vector<std::string>& environment)
    : viewer_(Arguments{tool_path(), "view", "--validate"} + arguments,
              {folder.path(), environment + Arguments{desktop_.environment()}}) {
    wait_until("the window opens", [&] {
        window_ = desktop_.screen().active_window();
        return window_ != 0 || viewer_.has_ended();
    });
    copied_command();  // Once it answers, it has drawn.
}

void RunningViewer::xdotool(const Arguments& arguments) const {
    desktop_.run(Arguments{"xdotool"} + arguments);
}

Arguments RunningViewer::move_to(glm::ivec2 point_px) const {
    return {"mousemove", "--window", std::to_string(window_), std::to_string(point_px.x),
            std::to_string(point_px.y)};
}

void RunningViewer::press(const Arguments& keys) const {
    xdotool(Arguments{"key", "--delay=50"} + keys);
}

void RunningViewer::enter(const std::string& text) const {
    xdotool({"type", "--", text});
    press({"Return"});
}

void RunningViewer::hold(const std::string& key, const std::function<void()>& meanwhile) const {
    xdotool({"keydown", key});
    meanwhile();
    xdotool({"keyup", key});
}

void RunningViewer::click(glm::ivec2 point_px) const {
    xdotool(move_to(point_px) + Arguments{"click", "1"});
}

void RunningViewer::drag(glm::ivec2 from_px, glm::ivec2 to_px) const {
    xdotool(move_to(from_px) + Arguments{"mousedown", "1"} + move_to(to_px) + Arguments{"mouseup", "1"});
}

void RunningViewer::turn_wheel(int notches_away) const {
    xdotool({"click", "--delay=10", "--repeat", std::to_string(std::abs(notches_away)),
             notches_away > 0 ? "4" : "5"});
}

void RunningViewer::drop(const std::filesystem::path& file, glm::ivec2 point_px) const {
    desktop_.screen().drop(file, window_, point_px);
}

void RunningViewer::resize(glm::ivec2 size_px) const {
    xdotool({"windowsize", std::to_string(window_), std::to_string(size_px.x), std::to_string(size_px.y)});
    wait_until("the window has its size", [&] { return capture().size_px == size_px; });
}

void RunningViewer::minimise() const {
    xdotool({"windowminimize", std::to_string(window_)});
    wait_until("the window is gone", [&] { return !desktop_.screen().is_visible(window_); });
}

void RunningViewer::restore() const {
    xdotool({"windowactivate", std::to_string(window_)});
    wait_until("the window is back", [&] {
        return desktop_.screen().is_visible(window_) && desktop_.screen().active_window() == window_;
    });
}

std::string RunningViewer::await(const std::string& text) {
    std::string rest;
    wait_until("the viewer says '" + text + "'", [&] {
        const bool has_ended = viewer_.has_ended();
        const std::string said = messages();
        const std::size_t start = said.find(text, heard_bytes_);
        const std::size_t end = said.find('\n', start);
        if (end == std::string::npos && has_ended) throw std::runtime_error("the viewer ended: " + said);
        if (end == std::string::npos) return false;
        rest = said.substr(start + text.size(), end - start - text.size());
        heard_bytes_ = end;
        return true;
    });
    return rest;
}

std::string RunningViewer::copied_command() {
    if (!viewer_.has_ended()) press({"ctrl+c"});
    await("Copied");
    return desktop_.run({"xclip", "-out", "-selection", "clipboard"});
}

bool RunningViewer::is_marked_unsaved() {
    copied_command();
    return desktop_.run({"xdotool", "getwindowname", std::to_string(window_)}).ends_with("* - Talus\n");
}

Scene RunningViewer::scene() {
    // A shell splits the command, as it would for the user.
    std::istringstream words(desktop_.run({"sh", "-c", "printf '%s\\n' " + copied_command()}));
    std::string terrain;
    for (int word = 0; word < 3; ++word) std::getline(words, terrain);
    std::vector<Setting> settings;
    for (std::string flag; std::getline(words, flag) && !flag.starts_with("--output=");)
        settings.push_back({flag.substr(2, flag.find('=') - 2), flag.substr(flag.find('=') + 1)});
    return must(load_scene(terrain, settings));
}

void RunningViewer::keep_screenshot(const std::string& name) const {
    const char* folder = secure_getenv("TALUS_SCREENSHOTS");
    if (!folder) return;
    OutputFile file = must(OutputFile::create(std::filesystem::path(folder) / (name + ".png")));
    must(write_png(file, capture()));
    must(file.commit());
}

}  // namespace talus::test
