// Nothing leaks, whether calls succeed or fail, and a failure has the right status.
#include "c/resources.hpp"

#include <thread>

#include "c/vulkan_host.hpp"
#include "support/files.hpp"
#include "support/heap.hpp"

namespace talus::test {

std::ostream& operator<<(std::ostream& out, const Resources& used) {
    return out << used.new_blocks << " blocks, " << used.vulkan_objects << " Vulkan objects, "
               << used.open_files << " files and " << used.threads << " threads";
}

namespace {

/// A thread that has been joined is listed for a moment longer. No world may be open at either count: its
/// helper thread holds a job's blocks until it gets to run, even if the caller has done that job itself.
bool is_back_to(const Resources& before) {
    for (int tries = 0; tries < 10'000 && resources_in_use().threads > before.threads; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return resources_in_use() == before;
}

/// The first rounds fill the caches of malloc and the driver. Returns by how many bytes the heap then grew.
std::int64_t expect_no_leak(int first_rounds, int rounds, const std::function<void(int round)>& round) {
    for (int i = 0; i < first_rounds; ++i) round(i);
    const Resources before = resources_in_use();
    const std::int64_t bytes_before = heap_bytes();
    for (int i = 0; i < rounds && !testing::Test::HasFailure(); ++i) round(i);
    EXPECT_TRUE(is_back_to(before)) << before << " became " << resources_in_use();
    return heap_bytes() - bytes_before;
}

class CResources : public testing::Test {
protected:
    CResources() { skips_shaders = true; }
    ~CResources() override { skips_shaders = false; }
};

TEST_F(CResources, AThousandWorldsLeakNothing) {
    const ScratchFolder folder;
    const std::string path = folder / "ramp.talus";
    const Ramp ramp;
    ASSERT_OK(talus_world_save(ramp.world(), path.c_str()));
    const auto mountains = sized<talus_mountains>({.samples = 33, .spacing_m = 2});
    const auto create = [&](int way, talus_world** world) {
        if (way == 0) return talus_world_generate(&mountains, nullptr, world);
        if (way == 1) return talus_world_from_heights(&ramp.map, nullptr, world);
        return talus_world_open(path.c_str(), nullptr, world);
    };
    const std::int64_t grown_bytes = expect_no_leak(48, 1000, [&](int round) {
        CWorld world;
        ASSERT_OK(create(round % 8, world.place()));
        // This starts a thread, and the world may go while it loads.
        talus_ground_height height{};
        ASSERT_OK(talus_query_heights(world, &centre_crater.centre_m, 1, TALUS_PATIENCE_NONE, &height));
        if (round % 3 != 0) return;
        ASSERT_OK(talus_edit_crater(world, &centre_crater, nullptr));
    });
    EXPECT_LT(grown_bytes, least_leak_bytes);
}

TEST_F(CResources, AThousandRenderersLeakNothing) {
    VulkanHost host;
    talus_render_settings settings = light_settings();
    const talus_look look = look_showing(TALUS_SHOW_PLAIN);
    const auto draw_once = [&](const CWorld& world, int round) {
        settings.path = TALUS_PATH_TESSELLATION + round % 3;
        CRenderer renderer;
        CView view;
        ASSERT_OK(talus_renderer_create(world, &host.device, &host.pass, &settings, renderer.place()));
        ASSERT_OK(talus_view_create(renderer, view.place()));
        ASSERT_OK(host.draw(view, skips_shaders ? nullptr : &look));
        if (round % 2 == 0) renderer.reset();
    };
    const auto draw_many = [&](int rounds) {
        const CWorld world = Ramp().world();
        for (int round = 0; round < 48; ++round) draw_once(world, round);
        // While it is open, since closing it would hide what renderers leave in it.
        const std::int64_t bytes_before = heap_bytes();
        for (int round = 0; round < rounds && !HasFailure(); ++round) draw_once(world, round);
        EXPECT_LT(heap_bytes() - bytes_before, least_leak_bytes);
    };
    draw_many(0);
    expect_no_leak(0, 1, [&](int) { draw_many(1000); });
    EXPECT_GT(made_vulkan_objects, 1000 * 20) << "the count works";
    // Lavapipe itself loses some kilobytes whenever it compiles, so here the heap is not judged.
    skips_shaders = false;
    expect_no_leak(1, 3, [&](int round) { draw_once(Ramp().world(), round); });
}

TEST_F(CResources, OffscreensLeakNothingWithFramesPending) {
    const talus_render_settings settings = light_settings();
    const talus_camera camera = overhead_camera();
    expect_no_leak(1, 20, [&](int round) {
        COffscreen offscreen;
        ASSERT_OK(talus_offscreen_create(Ramp().world(), nullptr, &settings, offscreen.place()));
        for (int i = 0; i < round % 4; ++i) ASSERT_OK(talus_offscreen_submit(offscreen, &camera, nullptr));
    });
}

/// Runs a host's calls again and again, with the first of what a fuse guards failing, then the second, and so
/// on.
class Outages {
public:
    Outages(Fuse& fuse, talus_status expected) : fuse_(fuse), expected_(expected) {}

    /// A call that fails must say why, and then succeed when the cause is gone.
    void call(const std::function<talus_status()>& function) {
        const talus_status status = function();
        if (status == TALUS_OK) return;
        fuse_.disarm();
        ++refusals_;
        EXPECT_EQ(status, expected_) << talus_error_message();
        EXPECT_OK(function());
    }

    /// Returns how many failures were reported. The rest were in work that Talus could do without.
    int run(bool stays_blown, const std::function<void()>& calls) {
        calls();
        const Resources before = resources_in_use();
        refusals_ = 0;
        for (int spared = 0; !testing::Test::HasFailure(); ++spared) {
            fuse_.arm(spared, stays_blown);
            calls();
            fuse_.disarm();
            EXPECT_TRUE(is_back_to(before)) << before << " became " << resources_in_use();
            EXPECT_FALSE(testing::Test::HasFailure()) << "after " << spared << " calls";
            if (!fuse_.has_blown()) break;
        }
        return refusals_;
    }

private:
    Fuse& fuse_;
    talus_status expected_;
    int refusals_ = 0;
};

TEST_F(CResources, WorldsSurviveEachFailedAllocation) {
    const ScratchFolder folder;
    const std::string path = folder / "ramp.talus";
    const Ramp ramp;
    Outages outages(new_fuse, TALUS_ERROR_OUT_OF_MEMORY);
    const auto build = [&] {
        CWorld world;
        outages.call([&] { return talus_world_from_heights(&ramp.map, nullptr, world.place()); });
        outages.call([&] { return talus_world_save(world, path.c_str()); });
    };
    const auto play = [&] {
        CWorld world;
        outages.call([&] { return talus_world_open(path.c_str(), nullptr, world.place()); });
        const talus_ray ray{{32, 54, 32}, {0, -1, 0}, 99};
        talus_ray_hit hit{};
        const auto cast = [&](talus_patience patience) {
            outages.call([&] { return talus_query_rays(world, &ray, 1, patience, &hit); });
            return hit.distance_m;
        };
        cast(TALUS_PATIENCE_NONE);
        outages.call([&] { return talus_edit_crater(world, &centre_crater, nullptr); });
        EXPECT_NEAR(cast(TALUS_PATIENCE_WAIT), 43, 1e-3);
        outages.call([&] { return talus_edit_undo(world, nullptr); });
        EXPECT_NEAR(cast(TALUS_PATIENCE_WAIT), 40, 1e-3);
        const talus_region region{{0, 0}, {16, 8}};
        CCollider collider;
        outages.call([&] { return talus_collider_create(world, &region, 1, collider.place()); });
    };
    for (const bool stays_blown : {false, true}) {
        EXPECT_GT(outages.run(stays_blown, build), 50);
        EXPECT_THAT(folder.names(), testing::ElementsAre("ramp.talus"));
        EXPECT_GT(outages.run(stays_blown, play), 50);
    }

    const std::string bytes = read_file(path);
    const auto stamp = sized<talus_stamp>({.width = 2,
                                           .height = 2,
                                           .heights_m = ramp.heights_m.data(),
                                           .centre_m = {8, 8},
                                           .extent_m = {8, 8}});
    const std::array<talus_vec3, 2> points_m{{{8, 1, 40}, {16, 1, 40}}};
    const auto road = sized<talus_road>({.point_count = 2, .points_m = points_m.data(), .width_m = 4});
    const auto build_on_a_copy = [&] {
        CWorld world;
        outages.call(
            [&] { return talus_world_open_memory(bytes.data(), bytes.size(), nullptr, world.place()); });
        outages.call([&] { return talus_edit_stamp(world, &stamp, nullptr); });
        outages.call([&] { return talus_edit_road(world, &road, nullptr); });
        EXPECT_EQ(info_of(world).undo_count, 2);
    };
    EXPECT_GT(outages.run(true, build_on_a_copy), 50);

    // With two tiles, other threads take part.
    const Ramp wide(258, 2);
    const auto build_wide = [&] {
        CWorld world;
        const talus_status status = talus_world_from_heights(&wide.map, nullptr, world.place());
        EXPECT_EQ(status, new_fuse.has_blown() ? TALUS_ERROR_OUT_OF_MEMORY : TALUS_OK);
    };
    outages.run(true, build_wide);
}

TEST_F(CResources, RenderersSurviveEachFailedAllocationAndReportALostDevice) {
    VulkanHost host;
    const ScratchFolder folder;
    const std::string path = folder / "ramp.talus";
    ASSERT_OK(talus_world_save(Ramp().world(), path.c_str()));
    const talus_render_settings settings = light_settings();
    const auto draw_under = [&](Outages& outages) {
        CWorld world;
        CRenderer renderer;
        CView view;
        outages.call([&] { return talus_world_open(path.c_str(), nullptr, world.place()); });
        outages.call([&] {
            return talus_renderer_create(world, &host.device, &host.pass, &settings, renderer.place());
        });
        outages.call([&] { return talus_view_create(renderer, view.place()); });
        VkCommandBuffer commands = host.submission.begin();
        outages.call([&] { return talus_view_prepare(view, commands, &host.frame, &host.camera, nullptr); });
        host.canvas.begin_pass(commands);
        outages.call([&] { return talus_view_draw(view, commands); });
        host.canvas.end_pass();
    };
    Outages in_ram(new_fuse, TALUS_ERROR_OUT_OF_MEMORY);
    EXPECT_GT(in_ram.run(true, [&] { draw_under(in_ram); }), 50);
    vulkan_failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    Outages on_gpu(vulkan_fuse, TALUS_ERROR_OUT_OF_MEMORY);
    EXPECT_GT(on_gpu.run(false, [&] { draw_under(on_gpu); }), 50);
    vulkan_failure = VK_ERROR_DEVICE_LOST;
    Outages lost(vulkan_fuse, TALUS_ERROR_DEVICE_LOST);
    EXPECT_GT(lost.run(true, [&] { draw_under(lost); }), 50);
}

TEST_F(CResources, AnOffscreenReportsALostDeviceWhereverItIsLost) {
    const ScratchFolder folder;
    const std::string path = folder / "ramp.talus";
    ASSERT_OK(talus_world_save(Ramp().world(), path.c_str()));
    const talus_render_settings settings = light_settings();
    const talus_camera camera = overhead_camera();
    vulkan_failure = VK_ERROR_DEVICE_LOST;
    Outages outages(vulkan_fuse, TALUS_ERROR_DEVICE_LOST);
    const auto draw_anew = [&] {
        CWorld world;
        EXPECT_OK(talus_world_open(path.c_str(), nullptr, world.place()));
        COffscreen offscreen;
        auto picture = sized<talus_picture>();
        talus_status status = talus_offscreen_create(world, nullptr, &settings, offscreen.place());
        if (status != TALUS_OK) return status;
        status = talus_offscreen_submit(offscreen, &camera, nullptr);
        if (status == TALUS_OK) status = talus_offscreen_receive(offscreen, &picture, nullptr);
        if (status == TALUS_OK) return status;
        EXPECT_EQ(talus_offscreen_submit(offscreen, &camera, nullptr), status);
        return status;
    };
    EXPECT_GT(outages.run(true, [&] { outages.call(draw_anew); }), 50);
}

}  // namespace
}  // namespace talus::test
