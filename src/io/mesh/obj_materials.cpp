#include "io/mesh/obj_materials.hpp"

#include <algorithm>
#include <sstream>

#include <glm/gtc/type_ptr.hpp>

#include "core/failure.hpp"
#include "core/grid_rect.hpp"
#include "io/mesh/formats.hpp"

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

}  // namespace

MaterialLibraries::MaterialLibraries(const std::filesystem::path& folder, const ObjText& text,
                                     std::vector<std::string>& notes)
    : notes_(notes), pictures_(notes) {
    for (const std::string& line : text.libraries) {
        // A space may be within one name, or between two.
        bool is_found = add(find_side_file(folder, line));
        std::istringstream words(is_found ? "" : line);
        for (std::string word; words >> word;) is_found = add(find_side_file(folder, word)) || is_found;
        if (!is_found) add_note(notes, fmt::format("the material library {} is missing", line));
    }
    indices_of_used_.resize(text.used_materials.size(), -1);
    for (const auto& [name, used] : text.used_materials) {
        if (const auto found = indices_.find(name); found != indices_.end())
            indices_of_used_[used] = found->second;
        else if (!paths_.empty() || text.libraries.empty())
            add_note(notes, fmt::format("no library has the material {}", name));
    }
}

int MaterialLibraries::index_of(const ObjFace& face) const {
    return face.material < 0 ? -1 : indices_of_used_[face.material];
}

glm::vec2 MaterialLibraries::placed_uv(int index, glm::vec2 uv) const {
    if (index < 0) return uv;
    const tinyobj::material_t& given = materials_[index];
    const tinyobj::texture_option_t& normal =
        given.normal_texname.empty() ? given.bump_texopt : given.normal_texopt;
    const tinyobj::texture_option_t& options = given.diffuse_texname.empty() ? normal : given.diffuse_texopt;
    return uv * glm::make_vec2(options.scale) + glm::make_vec2(options.origin_offset);
}

ModelMaterial MaterialLibraries::material(int index) {
    const tinyobj::material_t& given = materials_[index];
    ModelMaterial made{.color = glm::vec4(glm::make_vec3(given.diffuse), 1),
                       // From the specular exponent, as Blender has it.
                       .roughness = given.roughness > 0
                                        ? given.roughness
                                        : 1 - std::sqrt(std::clamp(given.shininess / 1000, 0.0f, 1.0f)),
                       .albedo = picture(index, given.diffuse_texname),
                       .normal = picture(index, given.normal_texname),
                       .alpha_cutoff = given.alpha_texname.empty() ? 0 : 0.5f};
    // Some exporters mean the picture to replace the colour.
    if (!given.diffuse_texname.empty() && made.color == glm::vec4(0, 0, 0, 1)) made.color = glm::vec4(1);
    if (given.diffuse_texopt.clamp) made.sampling = {Wrapping::clamp, Wrapping::clamp};
    if (given.alpha_texname != given.diffuse_texname)
        made.albedo = masked(made.albedo, picture(index, given.alpha_texname));
    if (!made.normal.empty()) return made;
    // Blender saves a normal map as a bump map.
    const SharedBitmap bump = picture(index, given.bump_texname);
    if (!holds_normals_.contains(bump.get())) holds_normals_[bump.get()] = holds_normals(*bump);
    if (holds_normals_[bump.get()]) {
        made.normal = bump;
        made.normal_scale = given.bump_texopt.bump_multiplier;
    } else if (!bump.empty()) {
        add_note(notes_, "bump maps of heights are ignored; use one as a displacement map instead");
    }
    return made;
}

bool MaterialLibraries::add(const std::filesystem::path& path) {
    if (path.empty()) return false;
    if (std::ranges::count(paths_, path) > 0) return true;
    paths_.push_back(path);
    files_.push_back(path);
    const Result<> read = guarded([&] {
        const ObjText text = read_obj_text(path);
        for (const std::string& note : text.notes) add_note(notes_, note);
        for (const std::string& name : text.pictures)
            if (auto found = find_side_file(path.parent_path(), name); !found.empty())
                files_.push_back(std::move(found));
        std::istringstream stream(text.text);
        std::string ignored;
        tinyobj::LoadMtl(&indices_, &materials_, &stream, &ignored, &ignored);
    });
    if (!read) add_note(notes_, "a material library is left out: " + read.error().message);
    folders_.resize(materials_.size(), path.parent_path());
    return true;
}

SharedBitmap MaterialLibraries::masked(const SharedBitmap& albedo, const SharedBitmap& mask) {
    if (mask.empty()) return albedo;
    SharedBitmap& made = masked_[{albedo.get(), mask.get()}];
    if (made.empty()) made = pictures_.hold(with_mask(*albedo, *mask));
    return made;
}

SharedBitmap MaterialLibraries::picture(int material, const std::string& name) {
    if (name.empty()) return {};
    return pictures_.picture((folders_[material] / name).string(), [&] {
        const std::filesystem::path path = find_side_file(folders_[material], name);
        if (path.empty()) fail("its file is missing");
        return read_bytes(path);
    });
}

}  // namespace talus::model_files
