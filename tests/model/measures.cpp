#include "model/measures.hpp"

#include <bit>

namespace talus::test {
namespace {

std::vector<glm::dmat3> triangles_of(const TessellatedMesh& mesh) {
    std::vector<glm::dmat3> triangles;
    for (const ModelPart& part : mesh.parts)
        for (std::size_t i = 0; i < part.indices.size(); i += 3)
            triangles.emplace_back(part.positions.at(part.indices[i]), part.positions.at(part.indices[i + 1]),
                                   part.positions.at(part.indices[i + 2]));
    return triangles;
}

std::uint64_t hash_of(glm::vec3 position) {
    std::uint64_t hash = 0;
    for (const std::uint32_t bits : std::bit_cast<std::array<std::uint32_t, 3>>(position)) {
        hash = (hash + bits + 1) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return hash;
}

}  // namespace

std::vector<Displacement> every_displacement(std::optional<double> scale) {
    return {{},
            {.kind = DisplacementKind::scalar, .map = random_map(16, 1, 1), .scale = scale},
            {.kind = DisplacementKind::scalar,
             .map = random_map(16, 1, 2),
             .scale = scale,
             .midlevel = 0,
             .direction = glm::dvec3(1, 2, 3)},
            {.kind = DisplacementKind::vector, .map = random_map(16, 3, 3), .scale = scale},
            {.kind = DisplacementKind::noise, .scale = scale}};
}

Camera vary(Instance& instance, double greatest, std::mt19937& random) {
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    const auto any_vector = [&] { return glm::dvec3{between(-1, 1), between(-1, 1), between(-1, 1)}; };
    const ModelInfo& info = instance.model.info();
    instance.tessellation = {.shape = all_shapes.at(random() % 3),
                             .rule = static_cast<MeshRule>(random() % 5),
                             .factors = {.greatest = greatest,
                                         .fixed = between(1, greatest),
                                         .edge_px = between(10, 200),
                                         .spacing = all_spacings.at(random() % 3),
                                         .inside = static_cast<InsideFactor>(random() % 2),
                                         .inside_scale = between(0.1, 2)},
                             .texels_per_segment = between(1, 4)};
    instance.position_m = any_vector() * 1e5;
    instance.rotation = glm::normalize(glm::dquat{between(-1, 1), any_vector()});
    instance.scale_m = std::exp2(between(-4, 4));
    instance.displacement_scale = between(-3, 3);
    instance.playback = {.animation = static_cast<int>(random() % (info.animations.size() + 1)) - 1,
                         .start_s = between(0, 10)};
    const double size_m = glm::distance(info.low, info.high) * instance.scale_m;
    return must(
        make_camera({.eye_m = instance.position_m + any_vector() * size_m, .target_m = instance.position_m}));
}

std::vector<glm::vec3> positions_of(const TessellatedMesh& mesh) {
    std::vector<glm::vec3> positions;
    for (const ModelPart& part : mesh.parts)
        positions.insert(positions.end(), part.positions.begin(), part.positions.end());
    return positions;
}

std::size_t triangle_count(const TessellatedMesh& mesh) {
    std::size_t count = 0;
    for (const ModelPart& part : mesh.parts) count += part.indices.size() / 3;
    return count;
}

std::size_t unmatched_edges(const TessellatedMesh& mesh) {
    std::vector<std::uint64_t> forward;
    std::vector<std::uint64_t> backward;
    for (const glm::dmat3& triangle : triangles_of(mesh)) {
        const std::array ends{hash_of(triangle[0]), hash_of(triangle[1]), hash_of(triangle[2])};
        for (int k = 0; k < 3; ++k) {
            forward.push_back(ends[k] + 3 * ends[(k + 1) % 3]);
            backward.push_back(3 * ends[k] + ends[(k + 1) % 3]);
        }
    }
    std::ranges::sort(forward);
    std::ranges::sort(backward);
    std::vector<std::uint64_t> unmatched;
    std::ranges::set_difference(forward, backward, std::back_inserter(unmatched));
    return unmatched.size();
}

double area_of(const TessellatedMesh& mesh) {
    double area = 0;
    for (const glm::dmat3& corners : triangles_of(mesh))
        area += glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
    return area;
}

double volume_of(const TessellatedMesh& mesh) {
    double volume = 0;
    for (const glm::dmat3& corners : triangles_of(mesh)) volume += glm::determinant(corners) / 6;
    return volume;
}

Bounds box_of(const TessellatedMesh& mesh) {
    glm::vec3 low = mesh.parts.at(0).positions.at(0);
    glm::vec3 high = low;
    for (const glm::vec3& position : positions_of(mesh)) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    return {mesh.origin_m + glm::dvec3(low), mesh.origin_m + glm::dvec3(high)};
}

bool holds(const Bounds& outer, const Bounds& inner) {
    return glm::min(outer.low_m, inner.low_m) == outer.low_m &&
           glm::max(outer.high_m, inner.high_m) == outer.high_m;
}

TessellatedMesh base_mesh_of(const std::filesystem::path& path) {
    return must(tessellate(at_factor(must(read_model(path)).source, 1)));
}

std::string refusal_of(const std::filesystem::path& path) {
    const Result<ModelFile> file = read_model(path);
    return file ? error_of(Model::create(file->source)) : file.error().message;
}

bool expect_model_or_refusal(const std::filesystem::path& path, const std::string& text) {
    write_file(path, text);
    const Result<ModelFile> file = read_model(path);
    if (!file) {
        EXPECT_THAT(file.error().message, HasSubstr(path.filename().string())) << text;
        return false;
    }
    for (const ModelPart& part : file->source.parts)
        EXPECT_THAT(part.indices, testing::Each(testing::Lt(part.positions.size()))) << text;
    if (const Result<Model> model = Model::create(file->source); !model) {
        EXPECT_THAT(model.error().message, testing::Not(IsEmpty()));
    }
    return true;
}

std::string picture_file(glm::u8vec3 color) {
    return fmt::format("P6 1 1 255\n{}", std::string(reinterpret_cast<const char*>(&color), 3));
}

}  // namespace talus::test
