#include "terrain/format/appearance_records.hpp"

#include "settings/tables.hpp"
#include "terrain/format/records.hpp"

namespace talus {
namespace {

void visit_color(const char* name, auto& color, double most, auto& visit) {
    for (int channel = 0; channel < 3; ++channel) visit(name, color[channel], 0, most);
}

/// Its numbers, in the record's order.
template <class Owner>
void visit_setting(const SettingRow<std::remove_const_t<Owner>>& row, Owner& owner, auto& visit) {
    SettingValue value = row.access.get(owner);
    for (double& number : std::span(value.numbers).first(value.count)) visit.raw(number);
    if (!row.form.accepts(value)) refuse_setting(row.name, row.form.print(value), row.form);
    if constexpr (!std::is_const_v<Owner>) row.access.set(owner, value);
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
        for (const auto& row : layer_style_table()) visit_setting(row, layer.style, visit);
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

/// A look's record starts with these. After the lights, each later setting that does not have its default is
/// a name and a text.
constexpr auto first_look_settings = std::to_array<std::string_view>(
    {"sun", "sky", "haze", "tone-map", "shadows", "ao", "haze-scale", "exposure", "fog", "valley-fog",
     "fog-base", "fog-thickness", "fog-color"});

void visit_look(auto& look, auto& visit) {
    for (const std::string_view name : first_look_settings)
        visit_setting(*find_row(look_table(), name), look, visit);
    visit_length("count of lights", look.lights, max_point_lights, visit);
    for (auto& light : look.lights)
        for (const auto& row : light_table()) visit_setting(row, light, visit);
}

void visit_named_setting(auto& setting, auto& visit) {
    constexpr std::size_t most_bytes = 1024;
    for (auto* words : {&setting.name, &setting.text}) {
        visit_length("length of a setting in bytes", *words, most_bytes, visit);
        for (auto& letter : *words) visit.raw(letter);
    }
}

}  // namespace

Result<> validate(const LayerStyle& style) {
    return guarded([&] { check_ranges(layer_style_table(), style); });
}

Result<> validate(const Look& look) {
    return guarded([&] {
        check_ranges(look_table(), look);
        RangeCheck()("count of lights", look.lights.size(), 0, max_point_lights);
        for (const PointLight& light : look.lights) check_ranges(light_table(), light);
        for (const LayerStyle& style : look.layer_styles) check_ranges(layer_style_table(), style);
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
    for (const SettingRow<Look>& row : baked_look_table()) {
        const SettingValue value = row.access.get(look);
        if (std::ranges::count(first_look_settings, row.name) > 0 || value == row.access.get(Look()))
            continue;
        check_range(row, look);
        const Setting setting{std::string(row.name), value.empty() ? automatic_text : row.form.print(value)};
        visit_named_setting(setting, writer);
    }
    return writer.bytes;
}

Look decode_look(std::span<const std::byte> bytes) {
    Look look;
    RecordReader reader{bytes};
    visit_look(look, reader);
    SettingFields fields;
    add_fields(fields, baked_look_table(), look);
    while (!reader.rest.empty()) {
        Setting setting;
        visit_named_setting(setting, reader);
        // One that a later release has added does not keep the terrain from opening.
        if (const SettingField* field = find_field(fields, setting.name); field && !field->read(setting.text))
            refuse_setting(setting.name, setting.text, field->form);
    }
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
