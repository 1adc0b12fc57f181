#include <map>

#include <glm/common.hpp>

#include "io/mesh/formats.hpp"
#include "io/mesh/gltf_support.hpp"
#include "io/mesh/side_files.hpp"

namespace talus::model_files {
namespace {

/// Returns the new view of them.
template <class Item>
int add_items(tinygltf::Model& document, const std::vector<Item>& items, int target) {
    Bytes& bytes = document.buffers[0].data;
    add_view(document, bytes.size(), items.size() * sizeof(Item), target);
    append_bytes<Item>(bytes, items);
    bytes.resize((bytes.size() + 3) / 4 * 4);
    return static_cast<int>(document.bufferViews.size()) - 1;
}

tinygltf::Primitive add_primitive(tinygltf::Model& document, const ModelPart& part) {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = part.material;
    const auto add_attribute = [&](const char* name, const auto& values, int type) {
        add_items(document, values, TINYGLTF_TARGET_ARRAY_BUFFER);
        primitive.attributes[name] = add_accessor(document, type, values.size());
    };
    add_attribute("POSITION", part.positions, TINYGLTF_TYPE_VEC3);
    glm::vec3 low = part.positions[0];
    glm::vec3 high = low;
    for (const glm::vec3& position : part.positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    document.accessors.back().minValues = {low.x, low.y, low.z};
    document.accessors.back().maxValues = {high.x, high.y, high.z};
    add_attribute("NORMAL", part.normals, TINYGLTF_TYPE_VEC3);
    add_attribute("TEXCOORD_0", part.uvs, TINYGLTF_TYPE_VEC2);
    if (!part.colors.empty()) add_attribute("COLOR_0", part.colors, TINYGLTF_TYPE_VEC4);
    add_items(document, part.indices, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    primitive.indices = add_accessor(document, TINYGLTF_TYPE_SCALAR, part.indices.size());
    return primitive;
}

int code_of(Wrapping wrapping) {
    if (wrapping == Wrapping::clamp) return TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    return wrapping == Wrapping::mirror ? TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT
                                        : TINYGLTF_TEXTURE_WRAP_REPEAT;
}

/// The index of the image that holds each picture.
using ImageIndices = std::map<const Bitmap8*, int>;

/// -1 for a picture that is empty.
int add_texture(tinygltf::Model& document, ImageIndices& images, const SharedBitmap& picture,
                const Sampling& sampling) {
    if (picture.empty()) return -1;
    const auto [source, is_new] = images.try_emplace(picture.get(), static_cast<int>(document.images.size()));
    if (is_new) {
        tinygltf::Image& image = document.images.emplace_back();
        image.mimeType = "image/png";
        image.bufferView = add_items(document, png_of(*picture), 0);
    }
    const auto index = static_cast<int>(document.textures.size());
    tinygltf::Sampler& sampler = document.samplers.emplace_back();
    sampler.wrapS = code_of(sampling.along_u);
    sampler.wrapT = code_of(sampling.along_v);
    sampler.magFilter =
        sampling.is_pixelated ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
    tinygltf::Texture& texture = document.textures.emplace_back();
    texture.source = source->second;
    texture.sampler = index;
    return index;
}

void add_material(tinygltf::Model& document, ImageIndices& images, const ModelMaterial& material) {
    tinygltf::Material& made = document.materials.emplace_back();
    made.name = fmt::format("material{}", document.materials.size() - 1);
    const glm::vec4 color = glm::clamp(material.color, 0.0f, 1.0f);
    made.pbrMetallicRoughness.baseColorFactor = {color.r, color.g, color.b, color.a};
    made.pbrMetallicRoughness.baseColorTexture.index =
        add_texture(document, images, material.albedo, material.sampling);
    made.pbrMetallicRoughness.metallicFactor = 0;
    made.pbrMetallicRoughness.roughnessFactor = glm::clamp(material.roughness, 0.0f, 1.0f);
    made.normalTexture.index = add_texture(document, images, material.normal, material.sampling);
    made.normalTexture.scale = material.normal_scale;
    made.doubleSided = material.is_double_sided;
    if (material.alpha_cutoff > 0) {
        made.alphaMode = "MASK";
        made.alphaCutoff = material.alpha_cutoff;
    }
}

}  // namespace

void write_gltf(const TessellatedMesh& mesh, const std::filesystem::path& path, bool is_binary) {
    OutputFile file = value_or_fail(OutputFile::create(path));
    tinygltf::Model document;
    document.asset.generator = "Talus";
    document.buffers.emplace_back();
    document.meshes.emplace_back();
    for (const ModelPart& part : mesh.parts)
        document.meshes[0].primitives.push_back(add_primitive(document, part));
    ImageIndices images;
    for (const ModelMaterial& material : mesh.materials) add_material(document, images, material);
    tinygltf::Node& node = document.nodes.emplace_back();
    node.mesh = 0;
    if (mesh.origin_m != glm::dvec3(0))
        node.translation = {mesh.origin_m.x, mesh.origin_m.y, mesh.origin_m.z};
    document.scenes.emplace_back().nodes = {0};
    document.defaultScene = 0;
    write_document(document, file, is_binary);
    value_or_fail(file.commit());
}

}  // namespace talus::model_files
