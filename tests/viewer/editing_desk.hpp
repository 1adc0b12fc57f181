#pragma once

#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "support/waiting.hpp"
#include "viewer/tools/toolbox.hpp"

namespace talus::test {

/// The viewer's tools with no window, on a plain of 64 m a side at a height of 10 m, seen from above.
class EditingDesk : public testing::Test {
protected:
    EditingDesk() {
        toolbox.sculptor.settings.radius_m = 5;
        toolbox.sculptor.settings.strength = 1;
    }

    void save_plain(const std::string& name, double height_m) const {
        must(make_world({65, 65}, [&](int /*x*/, int /*z*/) { return height_m; }).save(folder / name));
    }

    void frame(const viewer::Pointing& pointing = {}, double elapsed_s = 0) {
        document.poll();
        toolbox.update(pointing, camera, elapsed_s);
    }

    template <class Condition>
    void run_until(const std::string& what, Condition holds) {
        wait_until(what, [&] {
            frame({}, 1);
            return holds();
        });
    }

    void finish_edits() {
        run_until("the editor is idle", [&] { return !document.editor.is_busy(); });
    }

    /// A pixel is a metre on the plain, so these are places too.
    void drag(glm::dvec2 from_px, glm::dvec2 to_px) {
        frame({from_px, true, true});
        frame({to_px, false, true});
        finish_edits();
    }

    void click(glm::dvec2 point_px) { drag(point_px, point_px); }

    void run(viewer::Command command) {
        toolbox.run(command);
        finish_edits();
    }

    double height_m(glm::dvec2 position_m) const {
        return document.world().height_at(position_m).value_or(NAN);
    }
    std::string last_notice() { return notices.current().empty() ? "" : notices.current().back().text; }

    ScratchFolder folder;
    viewer::Notices notices;
    Camera camera = must(make_camera({.eye_m = {32, 42, 32},
                                      .target_m = {32, 10, 32},
                                      .up = {0, 0, -1},
                                      .fov_degrees = 90,
                                      .size_px = {64, 64}}));
    viewer::Document document = open_plain();
    viewer::Toolbox toolbox{document, open_ramp, notices};

private:
    static Result<viewer::Terrain> open_terrain(const Scene& scene) {
        return World::open(scene.terrain).map([](const World& world) {
            return viewer::Terrain{world, {{10, 500, 10}, {50, 0, 50}}};
        });
    }

    static Result<viewer::ReadStamp> open_ramp(const std::filesystem::path& file) {
        if (file != "ramp.png") return tl::unexpected(Error{"no such stamp"});
        return viewer::ReadStamp{{.extent_m = {200, 100}, .size = {2, 2}, .heights_m = {0, 1, 0, 1}}};
    }

    viewer::Document open_plain() {
        save_plain("plain.talus", 10);
        const Scene scene = must(load_scene(folder / "plain.talus"));
        return {{scene.terrain, {}, {}, scene, must(open_terrain(scene))},
                open_terrain,
                [](const Scene& /*scene*/, const auto& /*world*/) { return Result<>(); },
                notices};
    }
};

}  // namespace talus::test
