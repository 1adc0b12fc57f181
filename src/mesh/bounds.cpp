// A posed vertex is a mean of where its joints would put it, and a patch a mean of its control points. So
// boxes about those hold the surface, and no vertex need be visited for a frame.

#include <algorithm>
#include <map>
#include <utility>

#include <glm/matrix.hpp>

#include "mesh/patches.hpp"
#include "mesh/stages.hpp"

namespace talus::models {
namespace {

Limb::Extent extent_of(std::span<const glm::vec3> points) {
    Span3 span;
    for (const glm::vec3& point : points) span.add(point);
    Limb::Extent extent{.centre = (span.low + span.high) / 2.0f, .half = (span.high - span.low) / 2.0f};
    for (const glm::vec3& point : points)
        extent.radius = std::max(extent.radius, glm::distance(point, extent.centre));
    return extent;
}

/// The joint with the most weight at a face's corners, and whether it has all of it.
std::pair<int, bool> limb_of(const Mesh& mesh, std::uint32_t face) {
    const auto influence = [&](int k) -> const Influence& {
        return mesh.points[mesh.point_at(3 * face + k)].influence;
    };
    std::pair<float, int> most{0, 0};
    bool is_rigid = true;
    for (int k = 0; k < 3; ++k) {
        for (int i = 0; i < 4 && influence(k).weights[i] > 0; ++i) {
            const int joint = influence(k).joints[i];
            is_rigid = is_rigid && std::cmp_equal(joint, influence(0).joints[0]);
            most = std::max(most, {influence(0).weight_of(joint) + influence(1).weight_of(joint) +
                                       influence(2).weight_of(joint),
                                   joint});
        }
    }
    return {most.second, is_rigid};
}

Limb::Extent controls_of(const ModelData& data, std::span<const shader::PosedVertex> at_rest,
                         PatchShape shape, std::span<const std::uint32_t> faces) {
    std::vector<glm::vec3> controls;
    controls.reserve(10 * faces.size());
    for (const std::uint32_t face : faces) {
        const Patch patch = patch_of(data, at_rest, shape, face);
        for (const shader::PatchCorner& corner : patch)
            controls.insert(controls.end(), {corner.position, corner.leaving, corner.arriving});
        controls.push_back(shader::centre_control(patch[0], patch[1], patch[2]));
    }
    return extent_of(controls);
}

void add_pulls(const Mesh& mesh, std::span<const std::uint32_t> faces, Limb& limb) {
    std::map<int, std::vector<glm::vec3>> pulled;
    for (const std::uint32_t face : faces) {
        for (std::uint32_t corner = 3 * face; corner < 3 * face + 3; ++corner) {
            const auto& [position, influence] = mesh.points[mesh.point_at(corner)];
            limb.longest_edge = std::max(limb.longest_edge, glm::length(mesh.edge_at(corner)));
            limb.pulled_weight = std::max(limb.pulled_weight, 1 - influence.weight_of(limb.joint));
            for (int i = 0; i < 4; ++i)
                if (influence.weights[i] > 0 && std::cmp_not_equal(influence.joints[i], limb.joint))
                    pulled[influence.joints[i]].push_back(position);
        }
    }
    for (const auto& [joint, points] : pulled) limb.pulls.push_back({joint, extent_of(points)});
}

Span3 posed_span(const shader::Joint& joint, const Limb::Extent& extent) {
    Span3 span;
    const std::array rows{joint.x, joint.y, joint.z};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 row = rows[axis];
        const float centre = glm::dot(row, extent.centre) + rows[axis].w;
        const float rounding =
            1e-6f * (glm::dot(glm::abs(row), glm::abs(extent.centre) + extent.half) + std::abs(rows[axis].w));
        const float half =
            std::min(glm::dot(glm::abs(row), extent.half), glm::length(row) * extent.radius) + rounding;
        span.low[axis] = centre - half;
        span.high[axis] = centre + half;
    }
    return span;
}

/// No length grows by less than the first, or by more than the second: Gershgorin's bounds.
std::pair<float, float> stretch_of(const shader::Joint& joint) {
    const glm::mat3 rows{glm::vec3(joint.x), glm::vec3(joint.y), glm::vec3(joint.z)};
    const glm::mat3 products = glm::transpose(rows) * rows;
    float least = std::numeric_limits<float>::max();
    float most = 0;
    for (int i = 0; i < 3; ++i) {
        const float sum = glm::dot(glm::abs(products[i]), glm::vec3(1));
        least = std::min(least, 2 * products[i][i] - sum);
        most = std::max(most, sum);
    }
    return {std::sqrt(std::max(least, 0.0f)), std::sqrt(most)};
}

Span3 limb_span(const Limb& limb, std::span<const shader::Joint> joints, PatchShape shape) {
    const shader::Joint& own = joints[limb.joint];
    const auto [least_stretch, stretch] = stretch_of(own);
    // Control points follow a joint only while it keeps angles.
    constexpr float most_unevenness = 1e-4f;
    const bool keeps_shape = limb.pulls.empty() && stretch - least_stretch <= most_unevenness * stretch;
    Span3 span = posed_span(own, limb.controls[keeps_shape ? static_cast<std::size_t>(shape) : 0]);

    float drift_m = 0;  // Between where two joints put one point.
    for (const Limb::Pull& pull : limb.pulls) {
        const Span3 pulled = posed_span(joints[pull.joint], pull.points);
        span.add(pulled.low);
        span.add(pulled.high);
        const Span3 apart = posed_span(shader::add_joint(own, joints[pull.joint], -1), pull.points);
        drift_m = std::max(drift_m, glm::length(glm::max(-apart.low, apart.high)));
    }
    const float edge_m =
        std::min(stretch * limb.longest_edge + 2 * limb.pulled_weight * drift_m, span.diagonal());
    const float bulge_m = edge_m * (keeps_shape ? 4 * most_unevenness
                                                : shader::greatest_bulge(static_cast<shader::uint>(shape)));
    return {span.low - bulge_m, span.high + bulge_m};
}

}  // namespace

std::vector<Limb> make_limbs(const Mesh& mesh, const ModelData& data) {
    std::map<std::pair<int, bool>, std::vector<std::uint32_t>> faces_of_limbs;
    for (std::uint32_t face = 0; face < mesh.faces.size(); ++face)
        faces_of_limbs[limb_of(mesh, face)].push_back(face);
    const std::vector unmoved(data.joint_count, shader::Joint{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}});
    const std::vector<shader::PosedVertex> at_rest = pose_vertices(data, unmoved, Winding::counter_clockwise);
    std::vector<Limb> limbs;
    for (const auto& [key, faces] : faces_of_limbs) {
        Limb limb{.joint = key.first};
        for (std::size_t shape = 0; shape < limb.controls.size(); ++shape)
            limb.controls[shape] = controls_of(data, at_rest, static_cast<PatchShape>(shape), faces);
        add_pulls(mesh, faces, limb);
        limbs.push_back(std::move(limb));
    }
    return limbs;
}

}  // namespace talus::models

namespace talus {

shader::Box posed_bounds(const Instance& instance, std::span<const shader::Joint> joints) {
    const ModelData& data = *instance.model.data();
    models::Span3 all;
    for (const Limb& limb : data.limbs) {
        const models::Span3 span = models::limb_span(limb, joints, instance.tessellation.shape);
        all.add(span.low);
        all.add(span.high);
    }
    const float moved_m = 1.00001f * data.displacement_reach *
                          static_cast<float>(instance.scale_m * std::abs(instance.displacement_scale));
    return {all.low - moved_m, all.high + moved_m};
}

}  // namespace talus
