#include <algorithm>
#include <array>
#include <sstream>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/failure.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/obj_materials.hpp"
#include "io/mesh/obj_text.hpp"
#include "io/mesh/polygons.hpp"

namespace talus::model_files {
namespace {

const float* numbers_at(const std::vector<float>& numbers, int width, int index, const char* what) {
    const std::ptrdiff_t count = std::ssize(numbers) / width;
    if (index < 0) fail("a face counts back to a {} before the first", what);
    if (index >= count) fail("a face names {} {}, but there are {}", what, std::int64_t{index} + 1, count);
    return &numbers[std::size_t{1} * width * index];
}

/// tinyobjloader makes them white where there are none. Scanners often count them to 255.
void tidy_colors(std::vector<float>& colors) {
    if (std::ranges::all_of(colors, [](float value) { return value == 1; })) colors.clear();
    if (std::ranges::any_of(colors, [](float value) { return value >= 2; }))
        for (float& value : colors) value /= 255;
}

bool has_uv(const tinyobj::index_t& corner) {
    return corner.texcoord_index != -1;
}

void add_face(ModelPart& part, const tinyobj::attrib_t& lists, std::span<const tinyobj::index_t> corners,
              bool has_uvs) {
    std::vector<glm::vec3> polygon;
    for (const tinyobj::index_t& corner : corners) {
        polygon.push_back(glm::make_vec3(numbers_at(lists.vertices, 3, corner.vertex_index, "vertex")));
        part.normals.push_back(
            corner.normal_index == -1
                ? glm::vec3(0)
                : glm::make_vec3(numbers_at(lists.normals, 3, corner.normal_index, "normal")));
        if (!lists.colors.empty())
            part.colors.emplace_back(
                glm::convertSRGBToLinear(glm::clamp(
                    glm::make_vec3(numbers_at(lists.colors, 3, corner.vertex_index, "colour")), 0.0f, 1.0f)),
                1);
        if (!has_uvs) continue;
        const float* uv = numbers_at(lists.texcoords, 2, corner.texcoord_index, "UV");
        part.uvs.emplace_back(uv[0], uv[1]);
    }
    const auto first = static_cast<std::uint32_t>(part.positions.size());
    for (const std::uint32_t corner : triangulate(polygon)) part.indices.push_back(first + corner);
    part.positions.insert(part.positions.end(), polygon.begin(), polygon.end());
}

}  // namespace

ModelFile read_obj(const std::filesystem::path& path) {
    ModelFile file;
    ObjText text = read_obj_text(path);
    file.notes = text.notes;

    MaterialLibraries libraries(path.parent_path(), text, file.notes);
    file.files = libraries.files();
    std::istringstream stream(std::move(text.text));
    tinyobj::attrib_t lists;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> unused;
    std::string warning;
    std::string error;
    if (!tinyobj::LoadObj(&lists, &shapes, &unused, &warning, &error, &stream, nullptr, false))
        fail("it is not valid OBJ: {}", error.substr(0, error.find('\n')));
    tidy_colors(lists.colors);

    // For each material, the faces without UVs and those with.
    std::map<int, std::array<ModelPart, 2>> parts;
    // With no groups in the text, all faces are in one shape.
    std::span<const tinyobj::index_t> left;
    if (!shapes.empty()) left = shapes[0].mesh.indices;
    for (const ObjFace& face : text.faces) {
        if (face.corners > left.size()) fail("a face is not a list of indices");
        const std::span corners = left.first(face.corners);
        const bool has_uvs = std::ranges::all_of(corners, has_uv);
        add_face(parts[libraries.index_of(face)][has_uvs ? 1 : 0], lists, corners, has_uvs);
        left = left.subspan(face.corners);
    }
    for (auto& [material, pair] : parts) {
        if (material >= 0) file.source.materials.push_back(libraries.material(material));
        for (ModelPart& part : pair) {
            part.material = static_cast<int>(file.source.materials.size()) - 1;
            for (glm::vec2& uv : part.uvs) {
                uv = libraries.placed_uv(material, uv);
                // OBJ counts from a picture's bottom.
                uv.y = 1 - uv.y;
            }
            if (!part.indices.empty()) file.source.parts.push_back(std::move(part));
        }
    }
    return file;
}

}  // namespace talus::model_files
