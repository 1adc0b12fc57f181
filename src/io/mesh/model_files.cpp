#include "talus/model_files.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/text.hpp"
#include "io/mesh/side_files.hpp"
#include "io/mesh/write/mesh_writer.hpp"
#include "terrain/material/appearance/bitmaps.hpp"

namespace talus::model_files {
namespace {

std::string extension_of(const std::filesystem::path& path) {
    return lower_case(path.extension().string());
}

void check_model_name(const std::filesystem::path& path) {
    if (!is_model_file(path)) fail("a model's name must end in .glb, .gltf or .obj");
}

void check_mesh(const TessellatedMesh& mesh) {
    if (mesh.parts.empty()) fail("the mesh has no parts");
    std::size_t triangles = 0;
    for (const ModelPart& part : mesh.parts) {
        const std::size_t count = part.positions.size();
        if (part.normals.size() != count || part.uvs.size() != count ||
            (!part.colors.empty() && part.colors.size() != count))
            fail("a part of the mesh lacks a normal, a UV or a colour for some position");
        if (part.indices.empty() || part.indices.size() % 3 != 0 || std::ranges::max(part.indices) >= count)
            fail("the indices of a part of the mesh do not make triangles of its positions");
        if (part.material < 0 || part.material >= std::ssize(mesh.materials))
            fail("a part of the mesh names material {}, but there are {}", part.material,
                 mesh.materials.size());
        triangles += part.indices.size() / 3;
    }
    if (triangles > max_tessellated_triangles)
        fail("the mesh has {} triangles; give at most {}", triangles, max_tessellated_triangles);
    for (const ModelMaterial& material : mesh.materials) {
        check_bitmap(*material.albedo, "an albedo");
        check_bitmap(*material.normal, "a normal map");
    }
}

void write_part(const ModelPart& part, MeshWriter& writer) {
    writer.start_part(part.material);
    write_in_slices(part.positions.size(), [&](std::size_t first, std::size_t count) {
        std::vector<MeshVertex> vertices;
        for (std::size_t i = first; i < first + count; ++i)
            vertices.push_back({part.positions[i], part.normals[i], part.uvs[i]});
        const std::span colors(part.colors);
        writer.add_vertices(vertices, colors.empty() ? colors : colors.subspan(first, count));
    });
    write_in_slices(part.indices.size(), [&](std::size_t first, std::size_t count) {
        writer.add_indices(std::span(part.indices).subspan(first, count));
    });
}

/// Makes a failure name the file, unless it does already.
template <class Work>
Result<std::invoke_result_t<Work>> naming(const std::filesystem::path& path, const char* verb, Work work) {
    auto result = guarded(work);
    if (result || result.error().message.find(path.string()) != std::string::npos) return result;
    return tl::unexpected(Error{fmt::format("cannot {} {}: {}", verb, path.string(), result.error().message),
                                result.error().kind});
}

}  // namespace

void add_note(std::vector<std::string>& notes, std::string note) {
    constexpr std::size_t most_notes = 64;
    if (notes.size() < most_notes && std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
}

void check_triangle_count(std::size_t count) {
    if (count > max_model_triangles) fail("it has more than {} triangles; simplify it", max_model_triangles);
}

}  // namespace talus::model_files

namespace talus {

bool is_model_file(const std::filesystem::path& path) {
    const std::string extension = model_files::extension_of(path);
    return extension == ".glb" || extension == ".gltf" || extension == ".obj";
}

Result<ModelFile> read_model(const std::filesystem::path& path) {
    using namespace model_files;
    return naming(path, "read", [&] {
        check_model_name(path);
        ModelFile file = extension_of(path) == ".obj" ? read_obj(path) : read_gltf(path);
        if (file.source.parts.empty()) fail("it has no triangles");
        file.files.push_back(path);
        std::ranges::sort(file.files);
        file.files.erase(std::ranges::unique(file.files).begin(), file.files.end());
        return file;
    });
}

Result<> write_mesh(const TessellatedMesh& mesh, const std::filesystem::path& path) {
    using namespace model_files;
    return naming(path, "write", [&] {
        check_model_name(path);
        check_mesh(mesh);
        OutputFile file = value_or_fail(OutputFile::create(path));
        // A model may be tiny.
        const auto writer = mesh_writer(file, {.path = path,
                                               .name = "model",
                                               .origin_m = mesh.origin_m,
                                               .materials = mesh.materials,
                                               .decimals = 12});
        for (const ModelPart& part : mesh.parts) write_part(part, *writer);
        writer->finish();
        value_or_fail(file.commit());
    });
}

std::vector<std::filesystem::path> mesh_files(const TessellatedMesh& mesh,
                                              const std::filesystem::path& path) {
    return model_files::extension_of(path) == ".obj" ? obj_files(path, mesh.materials) : std::vector{path};
}

}  // namespace talus
