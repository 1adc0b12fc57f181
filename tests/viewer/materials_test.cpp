#include <atomic>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "support/waiting.hpp"
#include "viewer/document/document.hpp"
#include "viewer/document/exports.hpp"
#include "viewer/document/material_edits.hpp"

namespace talus::test {
namespace {

TEST(MaterialEdits, NeedANewWorldOnlyIfTheSurfaceDependsOnThem) {
    const SceneMaterials flat{{{.noise_seed = 1}, {.style = {.rule = {.min_slope_degrees = 30}}}}};
    SceneMaterials displaced = flat;
    displaced.layers[0].style.displacement_m = 1;
    const auto rebuilds = [&](int layer, const std::function<void(LayerStyle&)>& edit) {
        const auto of = [&](const SceneMaterials& built) {
            SceneMaterials edited = built;
            edit(edited.layers[layer].style);
            return viewer::needs_rebuilding(built, edited);
        };
        return std::pair(of(flat), of(displaced));
    };
    EXPECT_EQ(rebuilds(0, [](LayerStyle& style) { style.color.r = style.roughness = 0; }),
              std::pair(false, false));
    EXPECT_EQ(rebuilds(1, [](LayerStyle& style) { style.size_m = 9; }), std::pair(false, false));
    EXPECT_EQ(rebuilds(0, [](LayerStyle& style) { style.size_m = 9; }), std::pair(false, true));
    EXPECT_EQ(rebuilds(1, [](LayerStyle& style) { style.rule.min_slope_degrees = 9; }),
              std::pair(false, true));
    EXPECT_EQ(rebuilds(0, [](LayerStyle& style) { style.rule.max_slope_degrees = 9; }),
              std::pair(true, true));
    EXPECT_EQ(rebuilds(0, [](LayerStyle& style) { style.displacement_m = 2; }), std::pair(true, true));
}

class ViewerMaterials : public testing::Test {
protected:
    /// Makes the layers without reading their pictures, and a look of the world's own.
    Result<viewer::Terrain> cover(const Scene& scene) {
        ++coverings;
        AppearanceSettings settings = settings_without_pictures(scene.materials);
        settings.layers.at(0).height = {{2, 1}, 1, {0, 65'535}};
        settings.look = Look{.sun_azimuth_degrees = 11, .exposure_stops = 2};
        return viewer::Terrain{must(plain.with(must(make_appearance(settings)))),
                               {{10, 500, 10}, {50, 0, 50}},
                               {},
                               [this](const Scene& edited) { return cover(edited); }};
    }

    void write_scene(const std::string& more) const {
        write_file(scene_file, "[terrain]\nfile = 'plain.png'\n[[layer]]\nalbedo = 'grass.png'\n" + more);
    }

    viewer::Document open() {
        write_file(folder / "plain.png", "");
        write_file(folder / "grass.png", "");
        write_scene("");
        const Scene scene = must(load_scene(scene_file));
        const viewer::Terrain terrain = must(cover(scene));
        const auto import = [](const Scene& /*scene*/) -> Result<viewer::Terrain> {
            return tl::unexpected(Error{"imported again"});
        };
        return {{scene_file, {}, {}, with_baked_look(scene, terrain.world.appearance_info().look), terrain},
                import,
                [](const Scene& /*scene*/, const auto& /*world*/) { return Result<>(); },
                notices};
    }

    std::string next_notice(viewer::Document& document) {
        wait_until("something arrives", [&] { return document.poll(); });
        return notices.current().back().text;
    }

    ScratchFolder folder;
    std::filesystem::path scene_file = folder / "scene.toml";
    World plain = make_world({11, 11, {10, 10}}, [](int /*x*/, int /*z*/) { return 5; });
    std::atomic<int> coverings = 0;
    viewer::Notices notices;
};

TEST_F(ViewerMaterials, ThePanelsEditsShowAtOnceOutliveAFilesEditAndAreSaved) {
    viewer::Document document = open();
    Scene tuned = document.scene();
    tuned.materials.layers[0].style.roughness = 0.25;
    tuned.look.exposure_stops = 0;
    document.change(tuned);
    EXPECT_EQ(viewer::look_with_styles(document.scene()).layer_styles.at(0).roughness, 0.25);

    write_scene("size = 7\n");
    EXPECT_EQ(next_notice(document), "Reloaded scene.toml");
    EXPECT_EQ(coverings, 1);
    EXPECT_EQ(document.unsaved_parts(), "the look and the layers");
    const std::string command = must(viewer::render_command(document.scene(), "a.png", {}, scene_file,
                                                            document.world().appearance_info().look));
    EXPECT_THAT(command, testing::EndsWith("scene.toml --quality=ultra --exposure=0 --output=a.png"));

    ASSERT_TRUE(document.save({folder / "saved.toml"}));
    const Scene saved = must(load_scene(folder / "saved.toml"));
    EXPECT_EQ(saved.materials.layers.at(0).style, (LayerStyle{.roughness = 0.25, .size_m = 7}));
    EXPECT_EQ(with_baked_look(saved, document.world().appearance_info().look).look,
              Look{.sun_azimuth_degrees = 11});
}

TEST_F(ViewerMaterials, ATextureOrADisplacementMakesANewWorldOfTheSameHeights) {
    viewer::Document document = open();
    document.camera.go_to({{70, 80, 90}, {0, 0, 0}});
    write_file(folder / "grass.png", "painted over");
    EXPECT_EQ(next_notice(document), "Reloaded grass.png");
    write_scene("height = 'grass.png'\n");
    EXPECT_EQ(next_notice(document), "Reloaded scene.toml");
    EXPECT_EQ(coverings, 3);

    Scene tuned = document.scene();
    tuned.materials.layers[0].style.displacement_m = 2;
    document.change(tuned);
    EXPECT_EQ(next_notice(document), "Reloaded the layers");
    EXPECT_EQ(document.world().appearance_info().layers.at(0).style.displacement_m, 2);
    EXPECT_EQ(document.camera.view().eye_m, glm::dvec3(70, 80, 90));
}

TEST_F(ViewerMaterials, EditsOfTheGroundOutliveNewMaterialsAndStayUnsaved) {
    viewer::Document document = open();
    document.editor.apply(Raise{{{50, 50}, 20}, 3});
    wait_until("the edit is done", [&] { return document.poll(); });
    write_file(folder / "grass.png", "painted over");
    EXPECT_EQ(next_notice(document), "Reloaded grass.png");
    EXPECT_EQ(document.editor.undo_count(), 1);
    EXPECT_EQ(coverings, 2);
    EXPECT_NEAR(document.world().height_at({50, 50}).value_or(0), 8, 0.01);
    EXPECT_TRUE(document.editor.has_unsaved_edits());
}

}  // namespace
}  // namespace talus::test
