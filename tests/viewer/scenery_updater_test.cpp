#include "viewer/document/scenery_updater.hpp"

#include <atomic>

#include <gmock/gmock.h>

#include "viewer/editing_desk.hpp"

namespace talus::test {
namespace {

class ViewerScenery : public EditingDesk {
protected:
    ViewerScenery() {
        write_file(folder / "post.obj", "one");
        Scene scene = document.scene();
        scene.water.level_m = 8;
        scene.models = {{.recipe = {.file = folder / "post.obj"}, .places = {{20, std::nullopt, 20}}}};
        document.change(scene);
        settle();
    }

    void settle() {
        run_until("the scenery is built", [&] {
            scenery_updater.update(0, false);
            return !scenery_updater.is_busy();
        });
    }

    /// Whatever its file holds, a model is a triangle that stands on its origin.
    Result<ReadModels> open(std::span<const SceneModel> models) {
        ++reads;
        const ModelRecipe& recipe = models.front().recipe;
        if (!exists(recipe.file)) return tl::unexpected(Error{"no such model"});
        return ReadModels{
            {{recipe, must(Model::create({.parts = {{.positions = {{-1, 0, 0}, {1, 0, 0}, {0, 2, 0}}}}}))}}};
    }

    const Instance& post() const { return scenery_updater.scenery()->instances.at(0); }

    std::atomic<int> reads = 0;
    viewer::SceneryUpdater scenery_updater{
        document, [this](std::span<const SceneModel> models) { return open(models); }, notices};
};

TEST_F(ViewerScenery, FollowsTheSettingsAndTheGroundWithoutReadingFilesAgain) {
    EXPECT_EQ(post().position_m.y, 10);
    Scene scene = document.scene();
    scene.water.others.wind_m_per_s = 2;
    scene.models[0].tessellation.shape = PatchShape::flat;
    document.change(scene);
    toolbox.toggle(viewer::Tool::crater);
    click({20, 20});
    settle();
    EXPECT_LT(height_m({20, 20}), 9.5);
    EXPECT_NEAR(post().position_m.y, height_m({20, 20}), 1e-6);
    EXPECT_EQ(post().tessellation.shape, PatchShape::flat);
    const std::optional<Water>& water = scenery_updater.scenery()->water;
    EXPECT_TRUE(water && water->settings().wind_m_per_s == 2);
    EXPECT_EQ(reads, 1);
}

TEST_F(ViewerScenery, AnEditedFileIsReadAgainAndAMissingOneLeavesThePicture) {
    write_file(folder / "post.obj", "another");
    run_until("it is read again", [&] {
        scenery_updater.update(0, false);
        return reads == 2;
    });
    settle();
    Scene scene = document.scene();
    scene.models[0].recipe.file = folder / "absent.obj";
    document.change(scene);
    settle();
    EXPECT_THAT(last_notice(), testing::HasSubstr("such model"));
    EXPECT_EQ(scenery_updater.scenery()->instances.size(), 1);
}

TEST_F(ViewerScenery, TimeRunsOnlyWhileSomethingMovesAndIsNotPaused) {
    scenery_updater.update(1.5, false);
    document.is_paused = true;
    scenery_updater.update(1, false);
    EXPECT_FALSE(scenery_updater.is_active());
    EXPECT_EQ(document.scene_in_view().time_s, 1.5);

    document.is_paused = false;
    Scene scene = document.scene();
    scene.water = {};
    document.change(scene);
    settle();
    scenery_updater.update(1, false);
    EXPECT_EQ(document.time_s, 1.5);
}

}  // namespace
}  // namespace talus::test
