// Generated from talus.h by `./dev bindings`. Change the header, and not this file.
// The drawing calls of a library for servers. They are there, so that one binding fits both libraries.
#include "c/boundary.hpp"

namespace {

talus_status lack_graphics() {
    return talus::c::report(TALUS_ERROR_UNSUPPORTED,
                            "this Talus cannot draw; use one that was built with TALUS_WITH_VULKAN=ON");
}

template <class Handle>
talus_status lack_graphics(Handle** handle) {
    if (handle) *handle = nullptr;
    return lack_graphics();
}

}  // namespace

// clang-format off
// NOLINTBEGIN(readability-named-parameter)
talus_status talus_render_settings_defaults(talus_render_settings*) { return lack_graphics(); }
talus_status talus_offscreen_create(
    const talus_world*, const talus_offscreen_settings*, const talus_render_settings*,
    talus_offscreen** offscreen) { return lack_graphics(offscreen); }
void talus_offscreen_destroy(talus_offscreen*) {}
talus_status talus_offscreen_change(talus_offscreen*, const talus_render_settings*) { return lack_graphics(); }
talus_status talus_offscreen_set(talus_offscreen*, const char*, const char*) { return lack_graphics(); }
talus_status talus_offscreen_pipeline_cache(talus_offscreen*, talus_bytes*) { return lack_graphics(); }
talus_status talus_offscreen_submit(
    talus_offscreen*, const talus_camera*, const talus_look*) { return lack_graphics(); }
talus_status talus_offscreen_receive(talus_offscreen*, talus_picture*, talus_statistics*) { return lack_graphics(); }
talus_status talus_offscreen_render(
    talus_offscreen*, const talus_camera*, const talus_look*, talus_picture*,
    talus_statistics*) { return lack_graphics(); }
talus_status talus_vulkan_wanted_features(void*, talus_features*) { return lack_graphics(); }
talus_status talus_renderer_create(
    const talus_world*, const talus_vulkan_device*, const talus_vulkan_pass*, const talus_render_settings*,
    talus_renderer** renderer) { return lack_graphics(renderer); }
void talus_renderer_destroy(talus_renderer*) {}
talus_status talus_renderer_change(
    talus_renderer*, const talus_vulkan_pass*, const talus_render_settings*) { return lack_graphics(); }
talus_status talus_renderer_set(talus_renderer*, const char*, const char*) { return lack_graphics(); }
talus_status talus_renderer_pipeline_cache(talus_renderer*, talus_bytes*) { return lack_graphics(); }
talus_status talus_view_create(talus_renderer*, talus_view** view) { return lack_graphics(view); }
void talus_view_destroy(talus_view*) {}
talus_status talus_view_set(talus_view*, const char*, const char*) { return lack_graphics(); }
talus_status talus_view_set_caster(talus_view*, const talus_vulkan_caster*) { return lack_graphics(); }
talus_status talus_view_set_shadows(talus_view*, const talus_vulkan_shadows*) { return lack_graphics(); }
talus_status talus_view_set_targets(talus_view*, const talus_vulkan_targets*) { return lack_graphics(); }
talus_status talus_view_prepare(
    talus_view*, void*, const talus_frame*, const talus_camera*, const talus_look*) { return lack_graphics(); }
talus_status talus_view_draw(talus_view*, void*) { return lack_graphics(); }
talus_status talus_view_get_statistics(talus_view*, uint64_t, talus_statistics*) { return lack_graphics(); }
// NOLINTEND(readability-named-parameter)
