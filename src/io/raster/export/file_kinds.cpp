#include "io/raster/export/file_kinds.hpp"

#include "core/failure.hpp"
#include "core/text.hpp"

namespace talus::exports {

FileKind kind_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".tif" || extension == ".tiff") return FileKind::geotiff;
    if (extension == ".png") return FileKind::png;
    if (extension == ".raw" || extension == ".r16") return FileKind::raw16;
    if (extension == ".r32") return FileKind::raw32;
    if (extension == ".exr") return FileKind::exr;
    if (extension == ".glb" || extension == ".gltf" || extension == ".obj") return FileKind::mesh;
    fail(
        "'{}' names no kind of export; end it in .tif, .png, .raw, .r16, .r32 or .exr for a picture, or in "
        ".glb, .gltf or .obj for a mesh",
        path.string());
}

}  // namespace talus::exports
