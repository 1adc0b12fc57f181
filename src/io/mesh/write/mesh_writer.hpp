#pragma once

// Writes glTF and OBJ, for models and for terrain.

#include <algorithm>
#include <functional>
#include <memory>
#include <span>

#include "core/text.hpp"
#include "talus/model.hpp"
#include "talus/output_file.hpp"

namespace talus {

struct MeshLayout {
    std::filesystem::path path;  ///< Its extension gives the format.
    std::string name;
    glm::dvec3 origin_m{0, 0, 0};  ///< The host's position of the vertices' zero.
    std::span<const ModelMaterial> materials;
    int decimals = 7;                          ///< Of positions that are written as text.
    std::function<void()> check_stop = [] {};  ///< For a writer whose end may take long.
};

struct MeshVertex {
    glm::dvec3 position_m;
    glm::vec3 normal;
    glm::vec2 uv;
};

/// Takes a mesh piece by piece. Its file and its materials must outlive it.
class MeshWriter {
public:
    virtual ~MeshWriter() = default;

    virtual std::uint64_t max_vertices() const = 0;
    /// The most that storing changes a coordinate of up to this size. Multiples of twice that stay as they
    /// are.
    virtual double rounding_m(double size_m) const = 0;

    /// A mesh with no materials gives 0.
    virtual void start_part(int material) = 0;
    /// Either all of a part's vertices have colours, which are linear, or none has.
    virtual void add_vertices(std::span<const MeshVertex> vertices, std::span<const glm::vec4> colors) = 0;
    /// Three for each triangle. They count the vertices of the part so far.
    virtual void add_indices(std::span<const std::uint32_t> indices) = 0;
    /// The file is then ready to commit, and any files beside it are in place.
    virtual void finish() = 0;
};

std::unique_ptr<MeshWriter> gltf_writer(OutputFile& file, MeshLayout layout, bool is_binary);
std::unique_ptr<MeshWriter> obj_writer(OutputFile& file, MeshLayout layout);

inline std::unique_ptr<MeshWriter> mesh_writer(OutputFile& file, const MeshLayout& layout) {
    const std::string extension = lower_case(layout.path.extension().string());
    return extension == ".obj" ? obj_writer(file, layout) : gltf_writer(file, layout, extension == ".glb");
}

/// The .obj itself, its .mtl and their pictures.
std::vector<std::filesystem::path> obj_files(const std::filesystem::path& obj,
                                             std::span<const ModelMaterial> materials);

/// Calls `write(first, count)` for few enough vertices or indices at a time to take little memory and time as
/// text.
template <class Write>
void write_in_slices(std::size_t total, const Write& write) {
    constexpr std::size_t slice = 3 << 13;
    for (std::size_t first = 0; first < total; first += slice) write(first, std::min(slice, total - first));
}

}  // namespace talus
