#pragma once

#include "frame/technique.hpp"

namespace talus {

/// The constants of shaders/variant.hlsli.
struct Variant {
    std::int32_t shown = 0;
    std::int32_t shading_cost = 0;
    std::int32_t morphs = 0;
    std::int32_t budgeted = 0;
    std::int32_t run_length = 1;
    std::int32_t holed = 0;
    std::int32_t displaced = 0;
    std::int32_t casts = 0;
    std::int32_t layer_count = 0;
    std::int32_t faceted = 0;
    std::int32_t describes = 0;
    std::int32_t tracks_motion = 0;
    std::int32_t color_mapped = 0;
    std::int32_t host_shadowed = 0;
    std::int32_t has_decals = 0;
    std::int32_t draws_water = 0;
    std::int32_t has_water = 0;
    std::int32_t modelled = 0;
    std::int32_t normal_mapped = 0;
    std::int32_t vertex_colored = 0;

    bool operator==(const Variant&) const = default;
};

Variant selection_variant(const FrameTechnique& technique);
Variant mesh_variant(const FrameTechnique& technique);
Variant with_shading(Variant variant, const FrameTechnique& technique, Show show);

}  // namespace talus
