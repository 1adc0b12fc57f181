// Worlds, queries and edits through the C API, against a plane's equations.
#include "c/using_c.hpp"
#include "support/files.hpp"
#include "talus/generate.hpp"

namespace talus::test {
namespace {

using testing::HasSubstr;

double apart(talus_vec3 given, glm::dvec3 expected) {
    return glm::distance({given.x, given.y, given.z}, expected);
}

TEST(CQueries, SayWhyALineIsNotClearAndWhichMissesMeanNothing) {
    const CWorld world = Ramp().world();
    const std::array<talus_sight_line, 2> lines{{{{12, 0, 8}, {43, 0, 8}}, {{12, 20, 8}, {NAN, 20, 8}}}};
    std::array<talus_sight, 2> sights{};
    ASSERT_OK(talus_query_sight(world, lines.data(), 2, TALUS_PATIENCE_WAIT, sights.data()));
    EXPECT_EQ(sights[0].outcome, TALUS_OUTCOME_UNDERGROUND);
    EXPECT_EQ(sights[1].outcome, TALUS_OUTCOME_INVALID);

    const talus_sweep sweep{{{12, 20, 8}, {0, NAN, 0}, 99}, 2};
    talus_ray_hit hit{};
    talus_sweep_hit touch{};
    ASSERT_OK(talus_query_rays(world, &sweep.path, 1, TALUS_PATIENCE_WAIT, &hit));
    ASSERT_OK(talus_query_sweeps(world, &sweep, 1, TALUS_PATIENCE_WAIT, &touch));
    EXPECT_THAT(std::tuple(hit.outcome, hit.is_invalid, touch.outcome, touch.is_invalid),
                testing::FieldsAre(TALUS_OUTCOME_MISS, 1, TALUS_OUTCOME_MISS, 1));
}

TEST(CQueries, TellWhatBecameOfAnArraysVoids) {
    Ramp ramp;
    ramp.heights_m[0] = ramp.heights_m[8 * 33 + 16] = NAN;
    const auto states_under = [&](talus_voids voids) {
        ramp.map.voids = voids;
        const std::array<talus_xz, 3> edge_middle_and_sound_m{{{1, 1}, {33, 33}, {50, 50}}};
        std::array<talus_ground_point, 3> points{};
        EXPECT_OK(talus_query_points(ramp.world(), edge_middle_and_sound_m.data(), 3, TALUS_PATIENCE_WAIT,
                                     points.data()));
        std::string states;
        for (const talus_ground_point& point : points) {
            const char* ground = point.is_filled != 0 ? "filled " : "sound ";
            states += point.outcome == TALUS_OUTCOME_HIT ? ground : "hole ";
        }
        return states;
    };
    EXPECT_EQ(states_under(TALUS_VOIDS_FILL), "filled filled sound ");
    EXPECT_EQ(states_under(TALUS_VOIDS_HOLE), "hole hole sound ");
    EXPECT_EQ(states_under(TALUS_VOIDS_AUTOMATIC), "hole filled sound ");
    ramp.map.voids = 3;
    CWorld world;
    EXPECT_EQ(talus_world_from_heights(&ramp.map, nullptr, world.place()), TALUS_ERROR_ARGUMENT);
}

TEST(CQueries, GiveThePlanesAnswers) {
    const glm::dvec3 ramp_normal = glm::normalize(glm::dvec3(-0.25, 1, 0.125));
    const CWorld world = Ramp().world();
    const std::array<talus_xz, 3> positions_m{{{5, 7}, {-1, 0}, {63.5, 0.25}}};
    std::array<talus_ground_point, 3> points{};
    ASSERT_OK(talus_query_points(world, positions_m.data(), 3, TALUS_PATIENCE_WAIT, points.data()));
    EXPECT_EQ(points[1].outcome, TALUS_OUTCOME_MISS);
    for (const int i : {0, 2}) {
        EXPECT_NEAR(points[i].height_m, Ramp::height_m(positions_m[i].x, positions_m[i].z), 1e-9);
        EXPECT_LT(apart(points[i].normal, ramp_normal), 1e-9);
        EXPECT_THAT(std::tuple(points[i].outcome, points[i].is_exact, points[i].layer),
                    testing::FieldsAre(TALUS_OUTCOME_HIT, 1, testing::AnyOf(0, 1)));
    }

    // The ground is at 12 m under (12, 8), and at 20 m under (44, 8).
    const std::array<talus_ray, 3> rays{
        {{{12, 20, 8}, {3, 0, 0}, INFINITY}, {{12, 20, 8}, {1, 0, 0}, 31}, {{12, 0, 8}, {0, 1, 0}, 99}}};
    std::array<talus_ray_hit, 3> hits{};
    ASSERT_OK(talus_query_rays(world, rays.data(), 3, TALUS_PATIENCE_WAIT, hits.data()));
    EXPECT_NEAR(hits[0].distance_m, 32, 1e-9);
    EXPECT_LT(apart(hits[0].point_m, {44, 20, 8}) + apart(hits[0].normal, ramp_normal), 1e-9);
    EXPECT_EQ(hits[1].outcome, TALUS_OUTCOME_MISS);
    EXPECT_NEAR(hits[2].distance_m, 12, 1e-9);
    EXPECT_EQ(hits[2].is_from_below - hits[0].is_from_below, 1);

    const std::array<talus_sight_line, 2> lines{{{{12, 20, 8}, {43, 20, 8}}, {{12, 20, 8}, {45, 20, 8}}}};
    std::array<talus_sight, 2> sights{};
    ASSERT_OK(talus_query_sight(world, lines.data(), 2, TALUS_PATIENCE_WAIT, sights.data()));
    EXPECT_EQ(sights[0].outcome, TALUS_OUTCOME_MISS);
    EXPECT_EQ(sights[1].outcome, TALUS_OUTCOME_HIT);

    const talus_sweep sweep{{{12, 20, 8}, {0, -1, 0}, 99}, 2};
    talus_sweep_hit touch{};
    ASSERT_OK(talus_query_sweeps(world, &sweep, 1, TALUS_PATIENCE_WAIT, &touch));
    EXPECT_NEAR(touch.distance_m, 8 - 2 / ramp_normal.y, 1e-4);
    EXPECT_LT(apart(touch.contact_m, glm::dvec3(12, 20 - touch.distance_m, 8) - 2.0 * ramp_normal), 1e-3);
    EXPECT_OK(talus_query_rays(world, nullptr, 0, TALUS_PATIENCE_NONE, nullptr));
}

TEST(CQueries, GiveAColliderThatCoversItsRegionOnThePlane) {
    CWorld world = Ramp().world();
    const talus_region region{{8, 8}, {24, 16}};
    CCollider collider;
    ASSERT_OK(talus_collider_create(world, &region, 0.01, collider.place()));
    world.reset();
    auto mesh = sized<talus_mesh>();
    ASSERT_OK(talus_collider_get_mesh(collider, &mesh));
    const auto corner = [&](std::size_t index) {
        EXPECT_LT(mesh.indices[index], mesh.vertex_count);
        const float* own = mesh.vertices_m + std::size_t{3} * mesh.indices[index];
        const glm::dvec3 point_m(mesh.origin_m.x + own[0], mesh.origin_m.y + own[1],
                                 mesh.origin_m.z + own[2]);
        EXPECT_NEAR(point_m.y, Ramp::height_m(point_m.x, point_m.z), 1e-5);
        return point_m;
    };
    double area_m2 = 0;
    for (std::size_t i = 0; i < std::size_t{3} * mesh.triangle_count; i += 3)
        area_m2 += glm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)).y / 2;
    EXPECT_NEAR(area_m2, 16 * 8, 1e-3);
}

TEST(CWorlds, KeepTheirEditsThroughAFileAndThroughMemory) {
    const ScratchFolder folder;
    const std::string path = folder / "Zugspitze-Süd.talus";
    const CWorld edited = Ramp().world();
    ASSERT_OK(talus_edit_crater(edited, &centre_crater, nullptr));
    ASSERT_OK(talus_world_save(edited, path.c_str()));

    auto settings = defaults(talus_world_settings_defaults);
    settings.has_origin = 1;
    settings.origin_m = {1000, 100, -500};
    CWorld moved;
    ASSERT_OK(talus_world_open(path.c_str(), &settings, moved.place()));
    EXPECT_NEAR(ground_m(moved, {1032, -468}), 100 + 14 - 3, 1e-3);
    const talus_world_info info = info_of(moved);
    EXPECT_THAT(
        std::tuple(info.width, info.height, info.spacing_m.z, info.origin_m.z, info.min_m, info.max_m),
        testing::FieldsAre(33, 17, 4, -500, 2, 26));

    CWorld copied;
    ASSERT_OK(talus_world_open_memory(read_file(path).data(), std::filesystem::file_size(path), nullptr,
                                      copied.place()));
    EXPECT_NEAR(ground_m(copied, {32, 32}), 14 - 3, 1e-3);

    // Tiles are read late, so this one is lost.
    CWorld cut;
    ASSERT_OK(talus_world_open(path.c_str(), nullptr, cut.place()));
    std::filesystem::resize_file(path, 16);
    const std::array<talus_xz, 2> positions_m{{{5, 7}, {-1, 0}}};
    std::array<talus_ground_height, 2> heights{};
    EXPECT_EQ(talus_query_heights(cut, positions_m.data(), 2, TALUS_PATIENCE_WAIT, heights.data()),
              TALUS_ERROR_FAILED);
    EXPECT_THAT(talus_error_message(), testing::AllOf(HasSubstr("1 of 2"), HasSubstr("Süd")));
    EXPECT_EQ(heights[0].outcome, TALUS_OUTCOME_FAILED);
    EXPECT_EQ(heights[1].outcome, TALUS_OUTCOME_MISS);
}

TEST(CWorlds, AreGeneratedAsInCpp) {
    const auto mountains = sized<talus_mountains>({.samples = 9, .spacing_m = 30, .seed = 7});
    CWorld world;
    ASSERT_OK(talus_world_generate(&mountains, nullptr, world.place()));
    const HeightGrid grid = generate_mountains({9, 30, 7}).value();
    EXPECT_EQ(ground_m(world, {90, 60}), grid.offset_m + grid.step_m * grid.codes[2 * 9 + 3]);
}

TEST(CEdits, EachMovesTheGroundAsItSaysAndIsUndone) {
    const CWorld world = Ramp().world();
    const auto expect_then_undo = [&](talus_xz at_m, double expected_m) {
        EXPECT_THAT(ground_m(world, at_m), testing::NanSensitiveDoubleNear(expected_m, 1e-3));
        EXPECT_OK(talus_edit_undo(world, nullptr));
        EXPECT_EQ(ground_m(world, at_m), Ramp::height_m(at_m.x, at_m.z));
    };
    auto brush = defaults(talus_brush_defaults);
    brush.centre_m = {32, 32};
    brush.radius_m = 12;
    const auto dab = [&](talus_tool tool, double height_m) {
        brush.tool = tool;
        brush.height_m = height_m;
        EXPECT_OK(talus_edit_brush(world, &brush, nullptr));
    };
    // The ground is at 15 m there, and at 14 m in the centre.
    for (const auto& [tool, height_m, expected_m] :
         {std::tuple<talus_tool, double, double>{TALUS_TOOL_RAISE, 2, 17},
          {TALUS_TOOL_LOWER, 2, 13},
          {TALUS_TOOL_FLATTEN, 2, 2},
          {TALUS_TOOL_FLATTEN, NAN, 14},
          {TALUS_TOOL_OPEN_HOLE, 0, NAN}}) {
        dab(tool, height_m);
        expect_then_undo({36, 32}, expected_m);
    }
    dab(TALUS_TOOL_OPEN_HOLE, 0);
    EXPECT_TRUE(info_of(world).has_holes);
    dab(TALUS_TOOL_CLOSE_HOLE, 0);
    EXPECT_OK(talus_edit_join_last_steps(world));
    EXPECT_EQ(info_of(world).undo_count, 1);
    expect_then_undo({36, 32}, 15);

    // One sample rises by 9 m, and is then averaged with its eight neighbours.
    brush.radius_m = 1;
    dab(TALUS_TOOL_RAISE, 9);
    brush.reach_cells = 1;
    dab(TALUS_TOOL_SMOOTH, 0);
    EXPECT_OK(talus_edit_join_last_steps(world));
    expect_then_undo({32, 32}, 15);

    const std::array<float, 4> wedge_m{0, 8, 0, 8};
    const auto stamp = sized<talus_stamp>({.mode = TALUS_STAMP_MODE_REPLACE,
                                           .width = 2,
                                           .height = 2,
                                           .heights_m = wedge_m.data(),
                                           .centre_m = {32, 32},
                                           .extent_m = {16, 24},
                                           .along = {0, 1}});
    EXPECT_OK(talus_edit_stamp(world, &stamp, nullptr));
    expect_then_undo({32, 36}, 6);

    const std::array<talus_vec3, 2> points_m{{{8, 30, 32}, {56, 30, 32}}};
    const auto road = sized<talus_road>({.point_count = 2, .points_m = points_m.data(), .width_m = 6});
    EXPECT_OK(talus_edit_road(world, &road, nullptr));
    expect_then_undo({20, 33}, 30);

    auto change = sized<talus_change>();
    EXPECT_OK(talus_edit_redo(world, &change));
    EXPECT_TRUE(change.has_region && change.region.from_m.x <= 8 && change.region.to_m.z >= 35);
    EXPECT_EQ(change.revision, info_of(world).revision);
    EXPECT_EQ(talus_edit_redo(world, &change), TALUS_ERROR_FAILED);

    brush.radius_m = 12;
    brush.layer = 2;
    dab(TALUS_TOOL_PAINT, 0);
    talus_ground_point point{};
    EXPECT_OK(talus_query_points(world, &brush.centre_m, 1, TALUS_PATIENCE_WAIT, &point));
    EXPECT_EQ(point.layer, 2);
}

TEST(CCameras, ProjectIntoEitherRangeOfDepth) {
    const talus_camera camera = overhead_camera();
    const auto project = [&](const talus_depth_range* range) {
        glm::dmat4 clip_from_world;
        EXPECT_OK(talus_camera_clip_from_world(&camera, range, &clip_from_world[0][0]));
        const glm::dvec4 clip = clip_from_world * glm::dvec4(42, 14, 27, 1);
        return talus_vec3{clip.x / clip.w, clip.y / clip.w, clip.z / clip.w};
    };
    const double across = std::numbers::sqrt3 / 4;
    EXPECT_LT(apart(project(nullptr), {across, across / 2, camera.near_m / 40}), 1e-12);
    const talus_depth_range ordinary{.is_ordinary = 1, .far_m = 40};
    EXPECT_LT(apart(project(&ordinary), {across, across / 2, 1}), 1e-12);
}

}  // namespace
}  // namespace talus::test
