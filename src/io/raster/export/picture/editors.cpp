#include "io/raster/export/picture/editors.hpp"

#include <array>

#include <fmt/format.h>

#include "core/failure.hpp"

namespace talus::exports {
namespace {

constexpr std::array unity_sides{33, 65, 129, 257, 513, 1025, 2049, 4097};
/// Of its control textures. Their corner texels lie on the terrain's corners, as a heightmap's samples do.
constexpr std::array unity_splat_sides{16, 32, 64, 128, 256, 512, 1024, 2048, 4096};
/// Epic's recommended sizes. The last is in components of 254 quads, and the others, which may therefore be
/// paired, of 126.
constexpr std::array unreal_sides{127, 253, 505, 1009, 2017, 4033, 8129};

std::span<const int> sides_of(Editor editor, MapKind map) {
    if (editor == Editor::unreal) return unreal_sides;
    if (map == MapKind::splat) return unity_splat_sides;
    return unity_sides;
}

glm::ivec2 nearest_size(Editor editor, MapKind map, glm::ivec2 samples) {
    const std::span<const int> sides = sides_of(editor, map);
    const auto side_for = [&](int count) {
        // To lose a fiftieth is better than to double: 1,024 samples become Unreal's 1,009.
        return *std::find_if(sides.begin(), sides.end() - 1, [&](int side) { return side >= 0.98 * count; });
    };
    const int longer = side_for(std::max(samples.x, samples.y));
    if (editor == Editor::unity || longer == sides.back()) return {longer, longer};
    return {side_for(samples.x), side_for(samples.y)};
}

/// Any map but heights is a texture, so it may have the size of the heightmap or of a splat map.
bool takes_size(Editor editor, MapKind map, glm::ivec2 size) {
    return size == nearest_size(editor, MapKind::height, size) ||
           (map != MapKind::height && size == nearest_size(editor, MapKind::splat, size));
}

std::string xyz_text(glm::dvec3 vector) {
    vector += 0.0;  // Turns -0 into 0.
    return fmt::format("X {:.9g}  Y {:.9g}  Z {:.9g}", vector.x, vector.y, vector.z);
}

/// Unity's Z runs north from the terrain's south-west corner, and it divides a code by 65,536.
std::vector<Setting> unity_fields(const GridShape& shape, const SampleCoding& coding, glm::dvec3 corner_m,
                                  std::vector<std::string>& notes) {
    const glm::dvec3 size_m(shape.extent_m().x, coding.step * 65'536, shape.extent_m().y);
    if (std::max(size_m.x, size_m.z) > 100'000 || size_m.y > 10'000)
        notes.emplace_back(
            "Unity's terrain settings go up to 100 km across and 10 km high; export a smaller --region, or "
            "scale the values down");
    return {{"Depth", "Bit 16"},
            {"Resolution", fmt::to_string(shape.width)},
            {"Byte Order", "Windows"},
            {"Flip Vertically", "off"},
            {"Terrain Size", xyz_text(size_m)},
            {"Position", xyz_text({corner_m.x, corner_m.y + coding.offset, -corner_m.z - size_m.z})}};
}

/// Unreal counts centimetres, with Y south and Z up. A code is 1/128 of the Z scale, from 32,768 on.
std::vector<Setting> unreal_fields(const GridShape& shape, const SampleCoding& coding, glm::dvec3 corner_m) {
    const int section_quads = shape.width == unreal_sides.back() ? 127 : 63;
    const glm::ivec2 components = glm::ivec2(shape.width - 1, shape.height - 1) / (2 * section_quads);
    const double middle_m = corner_m.y + coding.offset + coding.step * 32'768;
    return {{"Section Size", fmt::format("{0}x{0} Quads", section_quads)},
            {"Sections Per Component", "2x2 Sections"},
            {"Number of Components", fmt::format("{} x {}", components.x, components.y)},
            {"Overall Resolution", fmt::format("{} x {}", shape.width, shape.height)},
            {"Scale", xyz_text(100.0 * glm::dvec3(shape.spacing_m, coding.step * 128))},
            {"Actor Location", xyz_text(100.0 * glm::dvec3(corner_m.x, corner_m.z, middle_m))}};
}

}  // namespace

void check_for_editor(Editor editor, const ExportSettings& settings, FileKind kind) {
    const bool is_unity = editor == Editor::unity;
    if (settings.map == MapKind::height && kind != FileKind::raw16 && (is_unity || kind != FileKind::png))
        fail("{}", is_unity ? "Unity imports heights as 16-bit RAW; end the output in .raw"
                            : "Unreal imports heights as 16-bit PNG or RAW; end the output in .png or .r16");
    if (settings.size && !takes_size(editor, settings.map, *settings.size))
        fail("{} takes no {} of {}x{} samples; give --size {}, or leave it out",
             is_unity ? "Unity" : "Unreal", settings.map == MapKind::height ? "terrain" : "map",
             settings.size->x, settings.size->y, fmt::join(sides_of(editor, settings.map), ", "));
}

glm::ivec2 size_for_editor(Editor editor, MapKind map, glm::ivec2 samples, std::vector<std::string>& notes) {
    const glm::ivec2 size = nearest_size(editor, map, samples);
    if (0.98 * std::max(samples.x, samples.y) > sides_of(editor, map).back())
        notes.push_back(
            fmt::format("{}x{} samples became {}x{}, the editor's largest size; to keep the detail, export "
                        "each --region as a terrain of its own",
                        samples.x, samples.y, size.x, size.y));
    return size;
}

std::vector<Setting> editor_fields(Editor editor, const GridShape& shape, const SampleCoding& coding,
                                   glm::dvec3 corner_m, std::vector<std::string>& notes) {
    return editor == Editor::unity ? unity_fields(shape, coding, corner_m, notes)
                                   : unreal_fields(shape, coding, corner_m);
}

}  // namespace talus::exports
