#pragma once

// The pieces of the OBJ reader. tinyobjloader would misread a byte order mark, a continued line, a name with
// a space, a face of over 255 corners and a decimal comma, all in silence.

#include <cstdint>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include "io/mesh/side_files.hpp"

namespace talus::model_files {

/// Of an .obj or an .mtl. The keyword is in lower case. A failure gains its line's number.
void for_each_statement(const std::filesystem::path& path,
                        const std::function<void(const std::string& keyword, std::string_view rest)>& take);

/// Takes it off the text.
std::string_view next_word(std::string_view& text);

/// Up to any comment. Empty if some word is no number.
std::vector<double> numbers_of(std::string_view text);

/// All the materials of a file's libraries.
class MaterialLibraries {
public:
    /// `lines` are what follows each `mtllib`. The file gains notes, and the libraries with every picture
    /// that they name, whether Talus has a use for it or not.
    MaterialLibraries(const std::filesystem::path& folder, const std::set<std::string>& lines,
                      ModelFile& file);

    /// -1, with a note, if no library has it.
    int index_of(const std::string& name);
    /// Scaled and offset as the material's albedo says, or else its normal map.
    glm::vec2 placed_uv(int index, glm::vec2 uv) const;
    ModelMaterial material(int index);

private:
    struct Map {
        std::string name;
        std::filesystem::path path;  ///< Empty if its file is missing.
        glm::vec2 scale{1, 1};
        glm::vec2 offset{0, 0};
        float bump_scale = 1;
        bool is_clamped = false;
    };

    struct Material {
        glm::vec3 color{1, 1, 1};
        float specular_exponent = 1;
        float roughness = 0;
        Map albedo, normal, bump, alpha;
    };

    /// False if the path is empty.
    bool add(const std::filesystem::path& path);
    void read_statement(const std::filesystem::path& folder, const std::string& keyword,
                        std::string_view rest);
    Map read_map(const std::filesystem::path& folder, std::string_view rest);
    SharedBitmap picture(const Map& map);
    SharedBitmap masked(const SharedBitmap& albedo, const SharedBitmap& mask);

    ModelFile& file_;
    PictureCache pictures_;
    std::map<std::pair<const Bitmap8*, const Bitmap8*>, SharedBitmap> masked_;  ///< By albedo and mask.
    std::map<const Bitmap8*, bool> holds_normals_;
    std::set<std::filesystem::path> libraries_;
    bool are_all_missing_ = false;
    std::map<std::string, int> indices_;
    std::vector<Material> materials_;
};

inline constexpr std::size_t max_polygon_corners = 1024;

/// The corners of n - 2 triangles that cover a polygon, which may be concave. One that crosses itself or has
/// no area gets as many, so that the mesh stays closed.
std::vector<std::uint32_t> triangulate(std::span<const glm::vec3> polygon);

}  // namespace talus::model_files
