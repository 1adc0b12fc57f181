#include <algorithm>
#include <cmath>

#include "core/failure.hpp"
#include "core/grid_rect.hpp"
#include "core/text.hpp"
#include "io/mesh/obj.hpp"

namespace talus::model_files {
namespace {

/// Normals point out of the surface, so they are blue on the whole. Heights are grey.
bool holds_normals(const Bitmap8& picture) {
    std::int64_t excess_blue = 0;
    for (std::size_t i = 0; i < picture.values.size(); i += 4)
        excess_blue += picture.values[i + 2] - (picture.values[i] + picture.values[i + 1]) / 2;
    return excess_blue > 32 * (std::ssize(picture.values) / 4);
}

/// A mask is its alpha if it has any, and otherwise its grey. Both have four channels; the albedo may be
/// empty.
Bitmap8 with_mask(Bitmap8 albedo, const Bitmap8& mask) {
    if (albedo.values.empty()) albedo = {mask.size_px, 4, std::vector<std::uint8_t>(mask.values.size(), 255)};
    int channel = 0;
    for (std::size_t i = 3; i < mask.values.size(); i += 4)
        if (mask.values[i] != 255) channel = 3;
    GridRect{{0, 0}, albedo.size_px}.for_each([&](glm::ivec2 at) {
        const glm::ivec2 in_mask = (2 * at + 1) * mask.size_px / (2 * albedo.size_px);
        albedo.values[4 * (at.y * albedo.size_px.x + at.x) + 3] =
            mask.values[4 * (in_mask.y * mask.size_px.x + in_mask.x) + channel];
    });
    return albedo;
}

/// Takes the next word off the text only if it is a finite number.
std::optional<float> take_number(std::string_view& text) {
    std::string_view rest = text;
    const std::optional<float> number = number_from_text<float>(next_word(rest));
    if (!number || !std::isfinite(*number)) return std::nullopt;
    text = rest;
    return number;
}

bool names_a_map(std::string_view keyword) {
    return keyword.starts_with("map_") || keyword == "bump" || keyword == "norm" || keyword == "disp" ||
           keyword == "decal" || keyword == "refl";
}

}  // namespace

MaterialLibraries::MaterialLibraries(const std::filesystem::path& folder, const std::set<std::string>& lines,
                                     ModelFile& file)
    : file_(file), pictures_(file.notes) {
    for (const std::string& line : lines) {
        // A space may be within one name, or between two.
        bool is_found = add(find_side_file(folder, line));
        for (std::string_view rest = is_found ? std::string_view() : line; !rest.empty();)
            is_found = add(find_side_file(folder, std::string(next_word(rest)))) || is_found;
        if (!is_found) add_note(file.notes, fmt::format("the material library {} is missing", line));
    }
    are_all_missing_ = !lines.empty() && libraries_.empty();
}

int MaterialLibraries::index_of(const std::string& name) {
    if (const auto found = indices_.find(name); found != indices_.end()) return found->second;
    if (!are_all_missing_) add_note(file_.notes, fmt::format("no library has the material {}", name));
    return -1;
}

glm::vec2 MaterialLibraries::placed_uv(int index, glm::vec2 uv) const {
    if (index < 0) return uv;
    const Material& given = materials_[index];
    const Map& normal = given.normal.name.empty() ? given.bump : given.normal;
    const Map& map = given.albedo.name.empty() ? normal : given.albedo;
    return uv * map.scale + map.offset;
}

ModelMaterial MaterialLibraries::material(int index) {
    const Material& given = materials_[index];
    // As Blender has it.
    const float from_exponent = 1 - std::sqrt(std::clamp(given.specular_exponent / 1000, 0.0f, 1.0f));
    ModelMaterial made{.color = glm::vec4(given.color, 1),
                       .roughness = given.roughness > 0 ? given.roughness : from_exponent,
                       .albedo = picture(given.albedo),
                       .normal = picture(given.normal),
                       .alpha_cutoff = given.alpha.name.empty() ? 0 : 0.5f};
    // Some exporters mean the picture to replace the colour.
    if (!given.albedo.name.empty() && given.color == glm::vec3(0)) made.color = glm::vec4(1);
    if (given.albedo.is_clamped) made.sampling = {Wrapping::clamp, Wrapping::clamp};
    if (given.alpha.name != given.albedo.name) made.albedo = masked(made.albedo, picture(given.alpha));
    if (!made.normal.empty()) return made;
    // Blender saves a normal map as a bump map.
    const SharedBitmap bump = picture(given.bump);
    if (!holds_normals_.contains(bump.get())) holds_normals_[bump.get()] = holds_normals(*bump);
    if (holds_normals_[bump.get()]) {
        made.normal = bump;
        made.normal_scale = given.bump.bump_scale;
    } else if (!bump.empty()) {
        add_note(file_.notes, "bump maps of heights are ignored; use one as a displacement map instead");
    }
    return made;
}

bool MaterialLibraries::add(const std::filesystem::path& path) {
    if (path.empty() || !libraries_.insert(path).second) return !path.empty();
    file_.files.push_back(path);
    // It takes what stands above the first `newmtl`.
    materials_.emplace_back();
    const Result<> read = guarded([&] {
        for_each_statement(path,
                           std::bind_front(&MaterialLibraries::read_statement, this, path.parent_path()));
    });
    if (!read) add_note(file_.notes, "a material library is left out: " + read.error().message);
    return true;
}

void MaterialLibraries::read_statement(const std::filesystem::path& folder, const std::string& keyword,
                                       std::string_view rest) {
    Material& material = materials_.back();
    if (keyword == "newmtl") {
        indices_.emplace(rest, static_cast<int>(materials_.size()));
        materials_.emplace_back();
    } else if (keyword == "kd") {
        if (const std::vector<double> rgb = numbers_of(rest); rgb.size() == 1 || rgb.size() >= 3)
            material.color = rgb.size() == 1 ? glm::dvec3(rgb[0]) : glm::dvec3(rgb[0], rgb[1], rgb[2]);
        else
            add_note(
                file_.notes,
                fmt::format("the colour 'Kd {:.60}' is left out; give three numbers, such as 0.5", rest));
    } else if (keyword == "ns" || keyword == "pr") {
        float& value = keyword == "ns" ? material.specular_exponent : material.roughness;
        value = take_number(rest).value_or(value);
    } else if (names_a_map(keyword)) {
        const Map map = read_map(folder, rest);
        if (keyword == "map_kd") material.albedo = map;
        if (keyword == "map_bump" || keyword == "bump") material.bump = map;
        if (keyword == "norm") material.normal = map;
        if (keyword == "map_d") material.alpha = map;
    }
}

MaterialLibraries::Map MaterialLibraries::read_map(const std::filesystem::path& folder,
                                                   std::string_view rest) {
    Map map;
    while (rest.starts_with('-')) {
        const std::string_view option = next_word(rest);
        if (option == "-s" || option == "-o" || option == "-t" || option == "-mm") {
            // These take up to three numbers.
            glm::vec3 numbers(option == "-s" ? 1 : 0);
            for (int i = 0; i < 3; ++i) numbers[i] = take_number(rest).value_or(numbers[i]);
            if (option == "-s") map.scale = numbers;
            if (option == "-o") map.offset = numbers;
        } else {
            std::string_view value = next_word(rest);
            if (option == "-clamp") map.is_clamped = value != "off";
            if (option == "-bm") map.bump_scale = take_number(value).value_or(1);
        }
    }
    map.name = rest;
    if (!rest.empty()) map.path = find_side_file(folder, map.name);
    if (!map.path.empty()) file_.files.push_back(map.path);
    return map;
}

SharedBitmap MaterialLibraries::masked(const SharedBitmap& albedo, const SharedBitmap& mask) {
    if (mask.empty()) return albedo;
    SharedBitmap& made = masked_[{albedo.get(), mask.get()}];
    if (made.empty()) made = pictures_.hold(with_mask(*albedo, *mask));
    return made;
}

SharedBitmap MaterialLibraries::picture(const Map& map) {
    return map.name.empty() ? SharedBitmap() : pictures_.picture_in(map.path, map.name);
}

}  // namespace talus::model_files
