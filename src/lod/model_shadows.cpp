// Seen from the sun, cascades are squares around the eye, cut down to the casters in them. Each has the whole
// range of depth, so a caster that lies within one is needed in no other, and most are drawn once.
#include "lod/model_shadows.hpp"

#include <bit>
#include <numeric>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace talus {
namespace {

/// The longest shadow that a caster out of view is drawn for, in its own heights.
constexpr float longest_shadow = 30;

/// Its z is towards the sun.
glm::mat3 sun_from_eye(const shader::ViewConstants& constants) {
    const glm::vec3 across(constants.light.sunwards.y, 0, -constants.light.sunwards.x);
    const glm::vec3 to_sun = constants.shading.to_sun;
    return glm::transpose(glm::mat3(across, glm::cross(to_sun, across), to_sun));
}

shader::Box turned(const glm::mat3& turn, const shader::Box& box) {
    const glm::vec3 centre = turn * (box.low + box.high) / 2.0f;
    const glm::vec3 half =
        glm::mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * (box.high - box.low) / 2.0f;
    return {centre - half, centre + half};
}

/// As the sun sees it.
struct Outline {
    glm::vec2 low{INFINITY};
    glm::vec2 high{-INFINITY};

    bool is_empty() const { return low.x >= high.x || low.y >= high.y; }
    Outline within(const Outline& other) const {
        return {glm::max(low, other.low), glm::min(high, other.high)};
    }
    Outline joined(const Outline& other) const {
        return {glm::min(low, other.low), glm::max(high, other.high)};
    }
    Outline grown(glm::vec2 by) const { return {low - by, high + by}; }
    bool operator==(const Outline&) const = default;
};

Outline outline_of(const ShadowCaster& caster) {
    return {caster.box.low, caster.box.high};
}

/// Texels change their size only in steps, so that shadows keep still under slight changes.
Outline with_border(const Outline& needed, int side) {
    const glm::vec2 least_m =
        (needed.high - needed.low) / (static_cast<float>(side) - 4 * shader::model_cascade_border);
    const glm::vec2 texel_m = glm::exp2(glm::ceil(4.0f * glm::log2(glm::max(least_m, 1e-9f))) / 4.0f);
    // Long thin texels would gain nothing, since the bias goes by the longer side.
    const float half_m = std::max(texel_m.x, texel_m.y) * static_cast<float>(side) / 2;
    const glm::vec2 centre_m = (needed.low + needed.high) / 2.0f;
    return {centre_m - half_m, centre_m + half_m};
}

/// Moves it by under a texel, so that its texels stay where they are on the ground as the eye moves.
Outline on_lattice(const Outline& square, glm::dvec2 eye_m, int side) {
    const double texel_m = double{square.high.x - square.low.x} / side;
    const glm::vec2 shift_m =
        glm::round((glm::dvec2(square.low) + eye_m) / texel_m) * texel_m - eye_m - glm::dvec2(square.low);
    return {square.low + shift_m, square.high + shift_m};
}

}  // namespace

int model_shadow_side(glm::ivec2 size_px, const Look& look) {
    if (!look.shadows || look.sun_elevation_degrees < -1 ||
        (look.show != Show::shaded && look.show != Show::shadow))
        return 0;
    return std::clamp(static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(size_px.x, size_px.y)))),
                      512, 2048);
}

bool may_shade_view(const shader::Box& box, const shader::ViewConstants& constants) {
    const shader::ViewGeometry& geometry = constants.geometry;
    const glm::vec3 to_sun = constants.shading.to_sun;
    // To the lowest ground, or to a sea below that.
    const float height_m = box.high.y - box.low.y;
    const float drop_m = std::max(
        box.high.y - (constants.shading.lowest_ground_m - constants.shading.eye_altitude_m), 2 * height_m);
    const glm::vec3 shadow_m =
        -to_sun * std::min(drop_m / std::max(to_sun.y, 1e-3f), drop_m + longest_shadow * height_m);
    const shader::Box swept{glm::min(box.low, box.low + shadow_m), glm::max(box.high, box.high + shadow_m)};
    return shader::in_frustum(geometry, swept) &&
           glm::distance(box.low, box.high) >
               2 * shader::box_distance(geometry, swept) * constants.shading.metres_per_pixel;
}

void fit_model_shadows(std::span<ShadowCaster> casters, const shader::ViewConstants& constants,
                       glm::dvec3 eye_m, int side, shader::ViewScenery& scenery) {
    scenery.model_shadows = {.side = side};
    if (casters.empty()) return;
    const glm::mat3 turn = sun_from_eye(constants);
    shader::Box all{glm::vec3(INFINITY), glm::vec3(-INFINITY)};
    float nearest_m = INFINITY;
    for (ShadowCaster& caster : casters) {
        nearest_m = std::min(nearest_m, shader::box_distance(constants.geometry, caster.box));
        caster.box = turned(turn, caster.box);
        all = {glm::min(all.low, caster.box.low), glm::max(all.high, caster.box.high)};
    }
    const float depth_m = all.high.z - all.low.z + 1e-3f;
    const glm::mat3 axes = glm::transpose(turn);
    scenery.model_shadows.z = glm::vec4(axes[2], 0.01f * depth_m - all.low.z) / (1.02f * depth_m);

    // The first has texels of about a pixel at the nearest caster, and the last reaches the furthest.
    const glm::vec2 furthest_m = glm::max(-all.low, all.high);
    const float last_m = std::max(furthest_m.x, furthest_m.y);
    const float first_m = std::clamp(
        std::exp2(
            std::ceil(std::log2(nearest_m * constants.shading.metres_per_pixel * static_cast<float>(side)))),
        last_m / 512, last_m);
    const float ratio = std::max(
        std::exp2(std::ceil(2 * std::log2(last_m / first_m) / (shader::model_cascade_count - 1)) / 2), 2.0f);
    std::span<ShadowCaster> left = casters;
    for (int ring = 0; ring < shader::model_cascade_count && !left.empty(); ++ring) {
        const float reach_m = ring + 1 < shader::model_cascade_count
                                  ? first_m * static_cast<float>(std::pow(ratio, ring))
                                  : INFINITY;
        Outline needed;
        for (const ShadowCaster& caster : left)
            if (const Outline part = outline_of(caster).within({glm::vec2(-reach_m), glm::vec2(reach_m)});
                !part.is_empty())
                needed = needed.joined(part);
        if (needed.is_empty()) continue;

        const Outline square = on_lattice(with_border(needed, side), glm::dmat3(turn) * eye_m, side);
        const float half_m = (square.high.x - square.low.x) / 2;
        const float texel_m = 2 * half_m / static_cast<float>(side);
        const int index = scenery.model_shadows.count++;
        scenery.model_cascades[index] = {.x = glm::vec4(axes[0], -square.low.x - half_m) / half_m,
                                         .y = glm::vec4(axes[1], -square.low.y - half_m) / half_m,
                                         .texel_m = texel_m};
        for (ShadowCaster& caster : left) {
            if (outline_of(caster).within(square).is_empty()) continue;
            if (caster.cascades == 0) caster.texel_m = texel_m;
            caster.cascades |= 1U << index;
        }
        const Outline held = square.grown(glm::vec2(-shader::model_cascade_border * texel_m));
        left = std::ranges::partition(left, [&](const ShadowCaster& caster) {
            return outline_of(caster).within(held) == outline_of(caster);
        });
    }
}

}  // namespace talus
