#pragma once

// The pieces of the glTF reader. tinygltf parses a file, but checks few of its indices and ranges.

#include <tiny_gltf.h>
#include <glm/mat3x2.hpp>

#include "core/failure.hpp"
#include "io/mesh/side_files.hpp"

namespace talus::model_files {

template <class Item>
const Item& item_of(const std::vector<Item>& items, int index, const char* what) {
    if (index < 0 || index >= std::ssize(items))
        fail("it names {} {}, but there are {}, counted from 0", what, index, items.size());
    return items[index];
}

/// Its pictures are not yet decoded, and an image with a URI holds the path of its file. It adds to the notes
/// and the files.
tinygltf::Model load_document(const std::filesystem::path& path, ModelFile& file);

std::span<const unsigned char> view_bytes(const tinygltf::Model& document, int view);

/// An array of scalars, vectors or matrices, read in place. All of it is known to be within its buffers.
class Accessor {
public:
    /// `use` is for messages.
    Accessor(const tinygltf::Model& document, int index, const std::string& use, int least_width,
             int most_width);

    std::size_t size() const { return accessor_.count; }
    /// Four numbers of an element, from number `first` on. Those that it lacks are 1.
    glm::dvec4 at(std::size_t element, int first = 0) const;

private:
    const unsigned char* place_of(std::size_t element) const;

    const tinygltf::Accessor& accessor_;
    int width_ = 0;
    std::size_t component_bytes_ = 0;
    std::size_t stride_bytes_ = 0;
    std::span<const unsigned char> dense_;
    std::span<const unsigned char> sparse_indices_;
    std::span<const unsigned char> sparse_values_;
};

/// A model has one set of UVs: the one that a material's first picture takes, already transformed.
struct UvChoice {
    int set = 0;
    glm::dmat3x2 transform{1};

    bool operator==(const UvChoice&) const = default;
};

UvChoice uv_choice_of(const tinygltf::Material& material);
ModelMaterial material_of(const tinygltf::Model& document, const tinygltf::Material& material,
                          PictureCache& pictures, std::vector<std::string>& notes);

/// With only the vertices that it uses. It has none if the primitive has no triangles.
ModelPart part_of(const tinygltf::Model& document, const tinygltf::Primitive& primitive,
                  std::vector<std::string>& notes);

}  // namespace talus::model_files
