#pragma once

#include <cstdint>

namespace talus {

/// The shaders' register numbers, which are Vulkan's bindings too. Shader Model 5.0 has only 14 registers for
/// constants and 16 for samplers, so those come early.
enum class Binding : std::uint8_t {
    constants,
    split_rows,
    patch_list,
    counters,
    color_storage,
    height_pool,
    record_pool,
    view_tiles,
    slope_pool,
    linear_clamp,
    displacement_table,
    depth_target,
    scenery,
    repeating,
    horizon_slopes,
    depth_bits,
    bands,
    patch_notes,
    importance_table,
    reference_pages,
    hole_pool,
    displacement_pool,
    page_table,
    page_pool,
    albedo_maps,
    normal_maps,
    candidates,
    cascade_texels,
    cascade_storage,
    host_shadow_maps,
    sky_storage,
    sky_table,
    albedo_storage,
    normal_storage,
    motion_storage,
    jagged,
    smoothed_storage,
    color_target,
    water_bed,
    water_depth,
    model_depth,
    model_surface,
    model_shadows,
};

}  // namespace talus
