#include "c/render_structs.hpp"

#include "c/world_handle.hpp"

namespace talus::c {
namespace {

static_assert(static_cast<int>(Path::compute) == TALUS_PATH_COMPUTE &&
              static_cast<int>(Shading::forward) == TALUS_SHADING_FORWARD &&
              static_cast<int>(ShadingCost::full) == TALUS_SHADING_COST_FULL &&
              static_cast<int>(Loading::blocking) == TALUS_LOADING_BLOCKING);

talus_render_settings default_render_settings() {
    const vulkan::RendererSettings own;
    return {.path = static_cast<talus_path>(own.path),
            .pixel_error = own.pixel_error,
            .memory_bytes = own.memory_bytes,
            .max_triangles = own.detail.max_triangles,
            .shading = static_cast<talus_shading>(own.shading),
            .shading_cost = static_cast<talus_shading_cost>(own.detail.shading_cost),
            .loading = static_cast<talus_loading>(own.loading),
            .max_uploads_per_frame = own.max_uploads_per_frame,
            .samples = static_cast<std::int32_t>(own.samples),
            .fxaa = to_c(own.fxaa),
            .morph = to_c(own.detail.morph),
            .occlusion_culling = to_c(own.occlusion_culling)};
}

}  // namespace

vulkan::RendererSettings read_render_settings(const talus_render_settings* settings) {
    const auto given = optional_input(settings, "talus_render_settings", default_render_settings());
    if (given.samples < 1) fail("{} samples a pixel are too few; give 1, 2, 4 or 8", given.samples);
    vulkan::RendererSettings own;
    own.path = enum_up_to(Path::compute, given.path, "talus_path");
    own.pixel_error = given.pixel_error;
    own.memory_bytes = given.memory_bytes;
    own.detail.max_triangles = given.max_triangles;
    own.shading = enum_up_to(Shading::forward, given.shading, "talus_shading");
    own.detail.shading_cost = enum_up_to(ShadingCost::full, given.shading_cost, "talus_shading_cost");
    own.loading = enum_up_to(Loading::blocking, given.loading, "talus_loading");
    own.max_uploads_per_frame = given.max_uploads_per_frame;
    own.samples = static_cast<VkSampleCountFlagBits>(given.samples);
    own.fxaa = given.fxaa != 0;
    own.detail.morph = given.morph != 0;
    own.occlusion_culling = given.occlusion_culling != 0;
    return own;
}

talus_statistics statistics_to_c(const FrameStatistics& own) {
    return {.path = static_cast<talus_path>(own.path),
            .frame = own.frame,
            .triangles = own.triangles,
            .gpu_bytes = own.gpu_bytes,
            .cpu_ms = own.cpu_ms,
            .gpu_ms = own.gpu_ms,
            .selected_error_px = own.selected_error_px,
            .bound_met = to_c(own.bound_met),
            .draw_calls = own.draw_calls,
            .tiles = own.tiles,
            .uploaded_tiles = own.uploaded_tiles,
            .missing_tiles = own.missing_tiles.needed,
            .failed_tiles = own.missing_tiles.failed,
            .is_eye_underground = to_c(own.is_eye_underground)};
}

std::span<const std::byte> read_bytes(talus_bytes bytes) {
    if (bytes.size == 0) return {};
    return {static_cast<const std::byte*>(not_null(bytes.data, "the pipeline cache's data")), bytes.size};
}

void lend_bytes(Result<std::vector<std::byte>> bytes, std::vector<std::byte>& kept, talus_bytes* lent) {
    not_null(lent, "the place for the bytes");
    kept = value_or_fail(std::move(bytes));
    *lent = {kept.data(), kept.size()};
}

}  // namespace talus::c

talus_status talus_render_settings_defaults(talus_render_settings* settings) {
    using namespace talus::c;
    return with_status([&] { Output(settings, "talus_render_settings").fill(default_render_settings()); });
}
