#pragma once

#include <span>

#include "shared/constants.hlsli"
#include "shared/scenery.hlsli"
#include "talus/look.hpp"

namespace talus {

struct ShadowCaster {
    shader::Box box;  ///< From the eye.
    std::size_t index = 0;
    shader::uint cascades = 0;  ///< A bit for each that it is drawn into.
    float texel_m = 0;          ///< Of the finest of those.
};

/// Of one cascade, in texels. 0 if the view has none.
int model_shadow_side(glm::ivec2 size_px, const Look& look);

/// Whether a box may cast a shadow that a view can make out.
bool may_shade_view(const shader::Box& box, const shader::ViewConstants& constants);

/// Places the cascades, and tells each caster its own. It reorders the casters, and turns their boxes to the
/// sun.
void fit_model_shadows(std::span<ShadowCaster> casters, const shader::ViewConstants& constants,
                       glm::dvec3 eye_m, int side, shader::ViewScenery& scenery);

}  // namespace talus
