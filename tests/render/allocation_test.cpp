#include <dlfcn.h>
#include <link.h>

#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "model/shapes.hpp"
#include "render/drawing.hpp"

namespace {

// A replaced operator new can only count in a global.
thread_local bool counting = false;
thread_local int allocations = 0;

/// Drivers and layers allocate as they please, so only calls from this program, which holds Talus, count.
bool is_in_this_program(const void* address) {
    // Not dladdr, which goes through all of a driver's symbols each time.
    dl_find_object object{};
    return _dl_find_object(const_cast<void*>(address), &object) == 0 &&
           object.dlfo_link_map->l_name[0] == '\0';
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size_bytes) {
    if (counting && is_in_this_program(__builtin_return_address(0))) ++allocations;
    if (void* memory = std::malloc(std::max<std::size_t>(size_bytes, 1))) return memory;
    throw std::bad_alloc();
}

// AddressSanitizer's own would not match the deletes below.
[[gnu::noinline]] void* operator new(std::size_t size_bytes, const std::nothrow_t& /*tag*/) noexcept {
    if (counting && is_in_this_program(__builtin_return_address(0))) ++allocations;
    return std::malloc(std::max<std::size_t>(size_bytes, 1));
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size_bytes*/) noexcept {
    std::free(memory);
}

namespace talus::test {
namespace {

TEST(SteadyFrame, AllocatesNothing) {
    const World world = hills();
    const auto importance = std::make_shared<ImportanceMap>(ImportanceMap{{2, 1}, {0, 255}});
    for (const vulkan::RendererSettings& settings :
         {vulkan::RendererSettings{.path = Path::compute},
          {.path = Path::grid},
          {.path = Path::tessellation},
          {.detail = {.morph = true, .max_triangles = 20'000}},
          {.detail = {.lod = Lod::edge, .factors = {.importance = importance}}},
          {.detail = {.lod = Lod::chunks, .max_triangles = 50'000}}}) {
        // The validation layer would allocate through this program's copies of the standard templates.
        vulkan::Offscreen offscreen = must(vulkan::Offscreen::create(world, {.renderer = settings}));
        if (settings.path == Path::compute) {
            const Instance bar{.model = must(Model::create(bending_bar())),
                               .position_m = above(world, {1200, 1200}, 0),
                               .scale_m = 100,
                               .playback = {0}};
            offscreen.set_instances({&bar, 1});
            offscreen.set_water(must(Water::create(world, {.level_m = 50})));
        }
        const auto allocations_in_a_lap = [&] {
            allocations = 0;
            for (int frame = 0; frame < 4; ++frame) {
                const Camera camera =
                    camera_at(above(world, {500 + 600 * frame, 700}, 1.7), {1500, 200, 2000}, 60, {96, 54});
                counting = true;
                const Result<FrameStatistics> statistics = offscreen.measure(camera);
                counting = false;
                EXPECT_GT(must(statistics).triangles, 0);
            }
            return allocations;
        };
        EXPECT_GT(allocations_in_a_lap(), 0) << "tiles load in the first, so the count works";
        EXPECT_EQ(allocations_in_a_lap(), 0) << settings.path << ", " << name_of(settings.detail.lod);
    }
}

}  // namespace
}  // namespace talus::test
