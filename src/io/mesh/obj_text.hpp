#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace talus::model_files {

/// tinyobjloader counts corners in a byte, and knows no material whose library is named further down.
struct ObjFace {
    std::size_t corners = 0;
    int material = -1;  ///< Its number in `used_materials`.
};

/// An .obj or .mtl file, rid of what tinyobjloader misreads: a byte order mark, lines that are continued,
/// comments after numbers, and short forms. Lines keep their numbers in an .obj.
struct ObjText {
    std::string text;
    std::set<std::string> libraries;  ///< What follows each `mtllib`.
    std::set<std::string> pictures;   ///< Of every kind of map, those that are not in the text too.
    std::map<std::string, int> used_materials;
    int current_material = -1;
    std::size_t triangles = 0;
    std::vector<ObjFace> faces;
    std::vector<std::string> notes;
};

ObjText read_obj_text(const std::filesystem::path& path);

}  // namespace talus::model_files
