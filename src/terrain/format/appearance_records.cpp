#include "terrain/format/appearance_records.hpp"

#include "terrain/format/records.hpp"

namespace talus {
namespace {

void visit_color(const char* name, auto& color, double most, auto& visit) {
    for (int channel = 0; channel < 3; ++channel) visit(name, color[channel], 0, most);
}

void visit_style(auto& style, auto& visit) {
    visit_color("color", style.color, 16, visit);
    visit("roughness", style.roughness, 0, 1);
    visit("size in metres", style.size_m, 0.01, 1e5);
    visit("normal strength", style.normal_strength, 0, 16);
    visit("displacement in metres", style.displacement_m, -100, 100);
    visit("shuffle", style.shuffle, 0, 1);
    visit("least slope in degrees", style.rule.min_slope_degrees, 0, 90);
    visit("greatest slope in degrees", style.rule.max_slope_degrees, style.rule.min_slope_degrees, 90);
    visit("slope blend in degrees", style.rule.slope_blend_degrees, 0.01, 90);
    visit("least altitude in metres", style.rule.min_altitude_m, -max_height_m, max_height_m);
    visit("greatest altitude in metres", style.rule.max_altitude_m, style.rule.min_altitude_m, max_height_m);
    visit("altitude blend in metres", style.rule.altitude_blend_m, 0.01, max_height_m);
}

void visit_materials(auto& materials, auto& visit) {
    visit("side of the textures", materials.texture_side, 4, max_texture_side_px);
    for (int axis = 0; axis < 2; ++axis)
        visit("side of the control maps", materials.control_size[axis], 0, max_bitmap_side_px);
    for (int axis = 0; axis < 2; ++axis)
        visit("side of the colour map", materials.color_size[axis], 0, max_bitmap_side_px);
    visit("share of the colour map", materials.color_map_share, 0, 1);
    visit("height blend", materials.height_blend, 0, 1);
    visit("detail spacing in metres", materials.detail_spacing_m, 1e-3, 1e3);
    visit_length("count of layers", materials.layers, max_layers, visit);
    for (auto& layer : materials.layers) {
        visit_style(layer.style, visit);
        visit("painted flag", layer.is_painted, 0, 1);
        visit_color("mean albedo", layer.mean_albedo, 1, visit);
        visit("mean height", layer.mean_height, 0, 1);
        visit("side of the displacement map", layer.displacement_side, 0, max_texture_side_px);
        visit_layer_name(layer.name, visit);
    }
}

void visit_paint_names(auto& names, auto& visit) {
    visit_length("count of names", names, max_layers, visit);
    for (auto& paint : names) {
        visit("rank of a name", paint.rank, 0, 1e6);
        visit_layer_name(paint.name, visit);
    }
}

void visit_look(auto& look, auto& visit) {
    visit("sun's azimuth in degrees", look.sun_azimuth_degrees, -1e9, 1e9);
    visit("sun's elevation in degrees", look.sun_elevation_degrees, -90, 90);
    for (auto* flag : {&look.sky, &look.haze, &look.tone_map, &look.shadows, &look.ambient_occlusion})
        visit("switch", *flag, 0, 1);
    visit("haze's scale", look.haze_scale, 0, 100);
    visit("exposure in stops", look.exposure_stops, -20, 20);
    visit("fog's density", look.fog.density_per_m, 0, 10);
    visit("valley fog's density", look.fog.valley_density_per_m, 0, 10);
    visit("valley fog's base in metres", look.fog.base_m, -max_height_m, max_height_m);
    visit("valley fog's thickness in metres", look.fog.thickness_m, 0.01, max_height_m);
    visit_color("fog's color", look.fog.color, 1, visit);
    visit_length("count of lights", look.lights, max_point_lights, visit);
    for (auto& light : look.lights) {
        for (int axis = 0; axis < 3; ++axis)
            visit("place of a light in metres", light.position_m[axis], -1e9, 1e9);
        visit_color("color of a light", light.color, 1, visit);
        visit("intensity of a light", light.intensity, 0, 1e9);
        visit("range of a light in metres", light.range_m, 0.01, 1e6);
    }
}

}  // namespace

Result<> validate(const LayerStyle& style) {
    const RangeCheck check;
    return guarded([&] { visit_style(style, check); });
}

Result<> validate(const Look& look) {
    const RangeCheck check;
    return guarded([&] {
        if (look.show > Show::albedo)
            fail("there is no view number {}; use a value of Show", static_cast<int>(look.show));
        visit_look(look, check);
        for (const LayerStyle& style : look.layer_styles) visit_style(style, check);
    });
}

std::vector<std::byte> encode_materials(const MaterialsRecord& materials) {
    RecordWriter writer;
    visit_materials(materials, writer);
    return writer.bytes;
}

MaterialsRecord decode_materials(std::span<const std::byte> bytes) {
    MaterialsRecord materials;
    RecordReader reader{bytes};
    visit_materials(materials, reader);
    if (!std::has_single_bit(static_cast<unsigned>(materials.texture_side)))
        fail("the side of the textures is no power of two");
    for (const glm::ivec2 size : {materials.control_size, materials.color_size})
        if (size != glm::ivec2(0) && std::min(size.x, size.y) < 2) fail("a map is under 2 pixels wide");
    return materials;
}

std::vector<std::byte> encode_look(const Look& look) {
    RecordWriter writer;
    visit_look(look, writer);
    return writer.bytes;
}

Look decode_look(std::span<const std::byte> bytes) {
    Look look;
    RecordReader reader{bytes};
    visit_look(look, reader);
    return look;
}

std::vector<std::byte> encode_paint_names(const std::vector<PaintName>& names) {
    RecordWriter writer;
    visit_paint_names(names, writer);
    return writer.bytes;
}

std::vector<PaintName> decode_paint_names(std::span<const std::byte> bytes) {
    std::vector<PaintName> names;
    RecordReader reader{bytes};
    visit_paint_names(names, reader);
    return names;
}

}  // namespace talus
