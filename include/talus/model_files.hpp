#pragma once

// Models in other people's files: glTF 2.0 (.gltf and .glb) and Wavefront (.obj, with its .mtl).

#include <filesystem>

#include "talus/tessellate.hpp"

namespace talus {

struct ModelFile {
    ModelSource source;
    std::vector<std::string> notes;            ///< What was missing or left out, for the user to read.
    std::vector<std::filesystem::path> files;  ///< Itself, its buffers or .mtl, and all their pictures.
};

/// By its extension alone, in either case.
bool is_model_file(const std::filesystem::path& path);

/// A picture that is missing or cannot be read gives a note. `Model::create` checks the numbers.
/// Beyond the limits in model.hpp, a file may have 1 GiB; so may a glTF's buffers together, and all
/// different pictures once decoded. An OBJ face may have 1,024 corners, and a glTF's animations 2^24 values.
[[nodiscard]] Result<ModelFile> read_model(const std::filesystem::path& path);

/// In the format that the extension names. A .glb or .gltf holds its pictures. Beside an .obj go a .mtl and
/// PNGs that are named after it; none appears until all are written.
[[nodiscard]] Result<> write_mesh(const TessellatedMesh& mesh, const std::filesystem::path& path);

/// Every file that `write_mesh` would write, starting with `path`.
std::vector<std::filesystem::path> mesh_files(const TessellatedMesh& mesh, const std::filesystem::path& path);

}  // namespace talus
