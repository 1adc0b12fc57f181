// The promise under the tuning that a GPU gets. The other tests leave it automatic, which on a software
// driver cuts selection and rasterising up differently.
#include <gtest/gtest.h>

#include "render/cracks.hpp"
#include "support/appearances.hpp"

namespace talus::test {
namespace {

TEST(ShippedTuning, KeepsTheBoundOnHardTerrains) {
    for (const auto& [name, shape, height_m] : hard_terrains()) {
        SCOPED_TRACE(name);
        const World world = make_world(shape, height_m);
        EXPECT_LE(expect_bound(world, {.path = Path::compute, .tuning = Tuning::gpu}, 6, {160, 90}),
                  allowed_unmet_views(world));
    }
}

TEST(ShippedTuning, KeepsTheBoundOnDisplacedGroundThatMorphsUnderABudget) {
    const World world = covered(make_world({270, 140, {2, 2}}, rough_hills(60)), stony_slopes());
    const vulkan::RendererSettings settings{
        .path = Path::compute, .tuning = Tuning::gpu, .detail = {.morph = true, .max_triangles = 20'000}};
    EXPECT_GT(expect_bound(world, settings, 4, {160, 90}), 0) << "the cap must bite";
}

TEST(ShippedTuning, KeepsTheBoundAndHasNoCrackOnEveryPath) {
    const World world = make_world({700, 540, {5, 7}}, rough_hills(500));
    vulkan::Offscreen offscreen = make_offscreen(world, {.tuning = Tuning::gpu});
    for (const Path path : all_paths) {
        SCOPED_TRACE(name_of(path));
        // So small a budget puts large patches of many levels side by side.
        const Detail detail{.morph = true, .max_triangles = 20'000};
        must(offscreen.change({.path = path, .tuning = Tuning::gpu, .detail = detail}));
        const auto draw = [&](const Camera& camera) { return must(offscreen.render(camera, plain)); };
        expect_no_cracks_in(world, draw);
        EXPECT_GT(expect_bound_of(world, detail, 4, {160, 90},
                                  [&](const Camera& camera, double error_px) {
                                      must(offscreen.set_pixel_error(error_px));
                                      return draw(camera);
                                  }),
                  0);
    }
}

}  // namespace
}  // namespace talus::test
