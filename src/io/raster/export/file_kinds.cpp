#include "io/raster/export/file_kinds.hpp"

#include <array>

#include <cpl_port.h>

#include "core/failure.hpp"

namespace talus::exports {

FileKind kind_of(const std::filesystem::path& path) {
    using enum FileKind;
    constexpr std::array<std::pair<const char*, FileKind>, 10> kinds{{{".tif", geotiff},
                                                                      {".tiff", geotiff},
                                                                      {".png", png},
                                                                      {".raw", raw16},
                                                                      {".r16", raw16},
                                                                      {".r32", raw32},
                                                                      {".exr", exr},
                                                                      {".glb", glb},
                                                                      {".gltf", gltf},
                                                                      {".obj", obj}}};
    for (const auto& [extension, kind] : kinds)
        if (EQUAL(path.extension().c_str(), extension)) return kind;
    fail(
        "'{}' names no kind of export; end it in .tif, .png, .raw, .r16, .r32 or .exr for a picture, or in "
        ".glb, "
        ".gltf or .obj for a mesh",
        path.string());
}

}  // namespace talus::exports
