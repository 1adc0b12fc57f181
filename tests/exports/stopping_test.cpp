#include <thread>

#include "exports/read_back.hpp"

namespace talus::test {
namespace {

TEST_F(Export, AsksWhetherToStopWithinOneTileOfAMeshAndOnlyOnItsOwnThread) {
    // Its one tile would take millions of vertices, and end as too rough.
    const World world = make_world({200, 200}, [](int x, int z) { return 0.4 * ((x + z) % 2); });
    int calls = 0;
    const auto stop_in_the_tile = [&, own = std::this_thread::get_id()](const Progress& progress) {
        EXPECT_EQ(std::this_thread::get_id(), own);
        EXPECT_EQ(progress.stage, Progress::Stage::surveying);
        return ++calls < 5;
    };
    EXPECT_THAT(
        error_of(export_world(world, folder / "a.glb", {.max_error_m = 0.001, .progress = stop_in_the_tile})),
        testing::HasSubstr("stopped on request"));
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST_F(Export, LeavesNothingWhereverItIsStopped) {
    const World world =
        world_with_holes({12, 12}, [](int x, int z) { return x == 5 && z == 5 ? NAN : 1.0 * x * z; });
    for (const char* name : {"a.raw", "a.tif", "a.gltf", "a.obj"}) {
        const ScratchFolder own;
        int allowed = 0;
        for (;; ++allowed) {
            const auto progress = [left = allowed](const Progress&) mutable { return left-- > 0; };
            const Result<Exported> exported = export_world(world, own / name, {.progress = progress});
            if (exported) break;
            ASSERT_THAT(exported.error().message, testing::HasSubstr("stopped on request"));
            ASSERT_THAT(own.names(), testing::IsEmpty());
        }
        EXPECT_GT(allowed, 4) << name;
    }
}

}  // namespace
}  // namespace talus::test
