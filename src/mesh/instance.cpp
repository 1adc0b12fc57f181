
#include <glm/gtc/quaternion.hpp>

#include "core/failure.hpp"
#include "mesh/stages.hpp"
#include "settings/tables.hpp"
#include "talus/camera.hpp"
#include "view/factor_settings.hpp"

namespace talus {
namespace {

constexpr shader::uint rule_of(MeshRule rule) {
    return static_cast<shader::uint>(rule) + shader::rule_fixed;
}
static_assert(rule_of(MeshRule::distance) == shader::rule_distance &&
              rule_of(MeshRule::exponential) == shader::rule_exponential &&
              rule_of(MeshRule::edge) == shader::rule_edge &&
              rule_of(MeshRule::texels) == shader::rule_texels);

void check_pose(const Instance& instance) {
    const ModelInfo& info = instance.model.info();
    const Playback& playback = instance.playback;
    if (playback.animation < -1 || playback.animation >= std::ssize(info.animations))
        fail("there is no animation {}: the model has {}, counted from 0", playback.animation,
             info.animations.size());
    check_setting("an animation's start", playback.start_s, -1e12, 1e12);
    check_setting("an animation's speed", playback.speed, -1e6, 1e6);
    if (!instance.model_from_node.empty() && instance.model_from_node.size() != info.nodes.size())
        fail("an instance has {} matrices for {} nodes; give one each, or none",
             instance.model_from_node.size(), info.nodes.size());
    for (const glm::mat4& matrix : instance.model_from_node) {
        const glm::vec4 sizes =
            glm::abs(matrix[0]) + glm::abs(matrix[1]) + glm::abs(matrix[2]) + glm::abs(matrix[3]);
        if (!glm::all(glm::lessThanEqual(sizes, glm::vec4(models::max_model_number))))
            fail("the matrix of node {} is not finite, or too large",
                 &matrix - instance.model_from_node.data());
    }
}

}  // namespace

Result<> validate(const Tessellation& tessellation) {
    return guarded([&] {
        check_ranges(tessellation);
        check_factors(tessellation.factors);
    });
}

Result<> validate(const Instance& instance) {
    return guarded([&] {
        if (!instance.model.data()) fail("an instance has no model; was it moved from?");
        for (int axis = 0; axis < 3; ++axis)
            check_setting("an instance's coordinate", instance.position_m[axis], -max_coordinate_m,
                          max_coordinate_m);
        if (const double length = glm::length(instance.rotation); !(std::abs(length - 1) < 0.01))
            fail("an instance's rotation has a length of {}; give a unit quaternion", length);
        check_setting("an instance's scale", instance.scale_m, 1e-6, 1e6);
        check_setting("a displacement scale", instance.displacement_scale, -100, 100);
        check_pose(instance);
        value_or_fail(validate(instance.tessellation));
    });
}

Result<Bounds> bounds_of(const Instance& instance, double time_s) {
    return guarded([&] {
        value_or_fail(validate(instance));
        if (!std::isfinite(time_s)) fail("the time is {}; give a finite one", time_s);
        Poser poser;
        const shader::Box box = posed_bounds(instance, poser.pose(instance, time_s, instance.position_m));
        if (!std::isfinite(glm::distance(box.low, box.high)))
            fail("the instance's pose is too large for floats; check its nodes' scales");
        return Bounds{instance.position_m + glm::dvec3(box.low), instance.position_m + glm::dvec3(box.high)};
    });
}

shader::ViewFactors instance_factors(const Instance& instance, double focal_px) {
    const ModelData& data = *instance.model.data();
    const Tessellation& tessellation = instance.tessellation;
    const double size_m =
        (data.diagonal + 2 * data.displacement_reach * std::abs(instance.displacement_scale)) *
        instance.scale_m;
    // The distance rule is then at its greatest within one size, and at its least from 32.
    FactorReach reach = reach_across(tessellation.factors, 32 * size_m);
    // Where the whole instance is half a pixel across.
    reach.cutoff_m = tessellation.factors.cutoff_m.value_or(size_m * (1 + 2 * focal_px));
    shader::ViewFactors factors =
        factors_of(rule_of(tessellation.rule), tessellation.factors, reach, focal_px);
    if (tessellation.rule == MeshRule::texels)
        factors.fixed = static_cast<float>(1 / tessellation.texels_per_segment);
    return factors;
}

}  // namespace talus
