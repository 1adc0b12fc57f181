#include "talus/tessellate.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include <glm/gtc/quaternion.hpp>
#include <glm/packing.hpp>

#include "core/failure.hpp"
#include "mesh/mesh.hpp"
#include "mesh/patches.hpp"

namespace talus::models {
namespace {

shader::ViewFactors rules_for(const Instance& instance, const std::optional<Camera>& camera) {
    if (camera) {
        value_or_fail(validate(*camera));
        shader::ViewFactors rules =
            instance_factors(instance, std::max(camera->focal_px.x, camera->focal_px.y));
        rules.selecting_eye_m = camera->eye_m - instance.position_m;
        return rules;
    }
    const MeshRule rule = instance.tessellation.rule;
    if (rule != MeshRule::fixed && rule != MeshRule::texels)
        fail("the {} rule depends on the view; give a camera, or use the fixed or the texels rule",
             name_of(rule));
    shader::ViewFactors rules = instance_factors(instance, 0);
    rules.cutoff_m = std::numeric_limits<float>::max();
    return rules;
}

/// Of every patch. It fails before any memory is spent on too many triangles.
std::vector<glm::vec4> levels_of(const ModelData& data, std::span<const shader::PosedVertex> posed,
                                 const shader::ViewFactors& rules) {
    const auto texels = [&](shader::uint from, shader::uint to) {
        return shader::texels_between(data.displacement, data.vertices[from], data.vertices[to]);
    };
    std::vector<glm::vec4> levels;
    std::uint64_t triangles = 0;
    for (std::size_t first = 0; first < data.corners.size(); first += 3) {
        glm::vec3 edges;
        for (int k = 0; k < 3; ++k) {
            const shader::ModelCorner& edge = data.corners[first + k];
            edges[k] = shader::model_edge_factor(
                rules, posed[edge.lead_from].position, posed[edge.lead_to].position,
                std::max(texels(edge.lead_from, edge.lead_to), texels(edge.other_from, edge.other_to)));
        }
        if (glm::any(glm::isnan(edges))) fail("the instance is too large for floats; lower its scale");
        levels.push_back(shader::triangle_levels(rules, edges, 0));
        triangles += shader::ring_triangle_count(rules.spacing, levels.back());
    }
    if (triangles > max_tessellated_triangles)
        fail("the mesh would have {} triangles; lower its factors to get at most {}", triangles,
             max_tessellated_triangles);
    return levels;
}

struct SurfacePoint {
    glm::vec3 position;
    glm::vec3 normal;  ///< Before displacement.
    glm::vec2 uv;
    glm::vec4 color;
};

/// Gathers patches into one part. Those that agree along an edge share its vertices.
class PartBuilder {
public:
    explicit PartBuilder(bool is_displaced) : is_displaced_(is_displaced) {}

    std::uint32_t add_vertex(const SurfacePoint& point, glm::vec3 undisplaced, bool is_on_edge) {
        const auto index = static_cast<std::uint32_t>(part_.positions.size());
        std::uint32_t smooth_with = index;
        if (is_on_edge) {
            const auto numbers = std::bit_cast<std::array<float, 12>>(point);
            const auto [found, is_new] = on_edges_.emplace(numbers, index);
            if (!is_new) return found->second;
            // The sides of a UV seam are neighbours in this order, and must not be shaded apart.
            const auto join = [&](auto other) {
                if (std::equal(numbers.begin(), numbers.begin() + 6, other->first.begin()))
                    smooth_with = smooth_with_[other->second];
            };
            if (found != on_edges_.begin()) join(std::prev(found));
            if (std::next(found) != on_edges_.end()) join(std::next(found));
        }
        part_.positions.push_back(point.position);
        part_.normals.push_back(point.normal);
        part_.uvs.push_back(point.uv);
        part_.colors.push_back(point.color);
        undisplaced_.push_back(undisplaced);
        smooth_with_.push_back(smooth_with);
        return index;
    }

    void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        part_.indices.insert(part_.indices.end(), {a, b, c});
    }

    ModelPart finish() {
        if (is_displaced_) turn_normals();
        if (std::ranges::all_of(part_.colors, [](glm::vec4 color) { return color == glm::vec4(1); }))
            part_.colors.clear();
        return std::move(part_);
    }

private:
    std::vector<glm::vec3> summed_areas(std::span<const glm::vec3> positions) const {
        std::vector sums(positions.size(), glm::vec3(0));
        for (std::size_t first = 0; first < part_.indices.size(); first += 3) {
            const std::span corners = std::span(part_.indices).subspan(first, 3);
            const glm::vec3 area = glm::cross(positions[corners[1]] - positions[corners[0]],
                                              positions[corners[2]] - positions[corners[0]]);
            for (const std::uint32_t corner : corners) sums[smooth_with_[corner]] += area;
        }
        return sums;
    }

    /// By as much as displacement turns the triangles around them. That keeps the model's own shading.
    void turn_normals() {
        const std::vector<glm::vec3> before = summed_areas(undisplaced_);
        const std::vector<glm::vec3> after = summed_areas(part_.positions);
        for (std::size_t i = 0; i < part_.normals.size(); ++i) {
            const glm::vec3 from = direction_of(before[smooth_with_[i]]);
            const glm::vec3 to = direction_of(after[smooth_with_[i]]);
            if (from != glm::vec3(0) && to != glm::vec3(0))
                part_.normals[i] = glm::quat(from, to) * part_.normals[i];
        }
    }

    bool is_displaced_;
    ModelPart part_;
    std::vector<glm::vec3> undisplaced_;
    std::vector<std::uint32_t> smooth_with_;
    std::map<std::array<float, 12>, std::uint32_t> on_edges_;
};

void add_patch(PartBuilder& part, const Instance& instance, std::span<const shader::PosedVertex> posed,
               std::size_t triangle, const RingPattern& pattern) {
    const ModelData& data = *instance.model.data();
    const auto [a, b, c] = patch_of(data, posed, instance.tessellation.shape, triangle);
    const Bitmap16& bitmap = data.displacement_map;
    const shader::DisplacementMap map{bitmap.values.data(), bitmap.size_px.x, bitmap.channels};
    const auto scale_m = static_cast<float>(instance.scale_m * instance.displacement_scale);
    glm::mat3 normals;
    glm::mat3x2 uvs;
    glm::mat3x4 colors;
    for (int k = 0; k < 3; ++k) {
        const shader::uint vertex = data.corners[3 * triangle + k].vertex;
        const glm::vec4 roots = glm::unpackUnorm4x8(data.vertices[vertex].color);
        normals[k] = posed[vertex].normal;
        uvs[k] = data.vertices[vertex].uv;
        colors[k] = roots * glm::vec4(glm::vec3(roots), 1);
    }
    const bool is_one_color = colors[0] == colors[1] && colors[1] == colors[2];

    std::vector<std::uint32_t> vertices;
    for (const glm::vec3& at : pattern.points) {
        const glm::vec3 curved = shader::curved_point(a, b, c, at);
        const glm::vec3 normal = direction_of(normals * at);
        // Adding 0 turns -0 into 0, whose bits differ.
        vertices.push_back(part.add_vertex(
            {.position = curved + shader::patch_offset(data.displacement, map, scale_m, a, b, c, at) + 0.0f,
             .normal = normal == glm::vec3(0) ? glm::vec3(0, 1, 0) : normal,
             .uv = uvs * at,
             .color = is_one_color ? colors[0] : colors * at},
            curved, at.x * at.y * at.z == 0));
    }
    const std::size_t second = instance.tessellation.winding == Winding::clockwise ? 2 : 1;
    for (std::size_t i = 0; i < pattern.indices.size(); i += 3)
        part.add_triangle(vertices[pattern.indices[i]], vertices[pattern.indices[i + second]],
                          vertices[pattern.indices[i + 3 - second]]);
}

}  // namespace
}  // namespace talus::models

namespace talus {

Result<TessellatedMesh> tessellate(const Instance& instance, double time_s,
                                   const std::optional<Camera>& camera) {
    return guarded([&] {
        // It refuses a bad instance, time or pose.
        value_or_fail(bounds_of(instance, time_s));
        const ModelData& data = *instance.model.data();
        const shader::ViewFactors rules = models::rules_for(instance, camera);
        Poser poser;
        const std::vector<shader::PosedVertex> posed = models::pose_vertices(
            data, poser.pose(instance, time_s, instance.position_m), instance.tessellation.winding);
        const std::vector<glm::vec4> levels = models::levels_of(data, posed, rules);

        TessellatedMesh mesh{.origin_m = instance.position_m};
        models::RingPattern pattern;
        for (const ModelData::Run& run : data.runs) {
            models::PartBuilder part(data.displacement.kind != shader::displace_none);
            for (int i = run.first_triangle; i < run.first_triangle + run.triangle_count; ++i) {
                if (i == 0 || levels[i] != levels[i - 1])
                    pattern = models::ring_pattern(rules.spacing, levels[i]);
                add_patch(part, instance, posed, i, pattern);
            }
            mesh.parts.emplace_back(part.finish()).material = static_cast<int>(mesh.materials.size());
            mesh.materials.push_back(run.material);
        }
        return mesh;
    });
}

}  // namespace talus
