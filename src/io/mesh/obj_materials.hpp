#pragma once

#include <tiny_obj_loader.h>

#include "io/mesh/obj_text.hpp"
#include "io/mesh/side_files.hpp"

namespace talus::model_files {

/// All the materials of a file's libraries.
class MaterialLibraries {
public:
    MaterialLibraries(const std::filesystem::path& folder, const ObjText& text,
                      std::vector<std::string>& notes);

    /// -1 if it has no material, or one that no library has.
    int index_of(const ObjFace& face) const;
    /// Scaled and offset as the material's albedo says, or else its normal map.
    glm::vec2 placed_uv(int index, glm::vec2 uv) const;
    ModelMaterial material(int index);
    /// The libraries, and every picture that they name, whether Talus has a use for it or not.
    const std::vector<std::filesystem::path>& files() const { return files_; }

private:
    /// False if the path is empty.
    bool add(const std::filesystem::path& path);
    SharedBitmap picture(int material, const std::string& name);
    SharedBitmap masked(const SharedBitmap& albedo, const SharedBitmap& mask);

    std::vector<std::string>& notes_;
    PictureCache pictures_;
    std::map<std::pair<const Bitmap8*, const Bitmap8*>, SharedBitmap> masked_;  ///< By albedo and mask.
    std::map<const Bitmap8*, bool> holds_normals_;
    std::vector<std::filesystem::path> paths_;  ///< Of the libraries.
    std::vector<std::filesystem::path> files_;
    std::map<std::string, int> indices_;
    std::vector<int> indices_of_used_;
    std::vector<tinyobj::material_t> materials_;
    std::vector<std::filesystem::path> folders_;  ///< Of each material's library.
};

}  // namespace talus::model_files
