#include <algorithm>
#include <cmath>

#include "io/mesh/gltf.hpp"

namespace talus::model_files {
namespace {

double number_or(const tinygltf::Value& value, double otherwise) {
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

glm::dvec2 pair_or(const tinygltf::Value& value, double otherwise) {
    if (value.ArrayLen() != 2) return glm::dvec2(otherwise);
    return {number_or(value.Get(0), otherwise), number_or(value.Get(1), otherwise)};
}

UvChoice choice_of(int set, const tinygltf::ExtensionMap& extensions) {
    const auto found = extensions.find("KHR_texture_transform");
    if (found == extensions.end() || !found->second.IsObject()) return {.set = set};
    const tinygltf::Value& given = found->second;
    const glm::dvec2 scale = pair_or(given.Get("scale"), 1);
    // Counter-clockwise, in a picture whose v points down.
    const double angle = number_or(given.Get("rotation"), 0);
    return {.set = given.Get("texCoord").IsInt() ? given.Get("texCoord").GetNumberAsInt() : set,
            .transform = {glm::dvec2(std::cos(angle), -std::sin(angle)) * scale.x,
                          glm::dvec2(std::sin(angle), std::cos(angle)) * scale.y,
                          pair_or(given.Get("offset"), 0)}};
}

SharedBitmap texture_of(const tinygltf::Model& document, int texture, PictureCache& pictures) {
    if (texture < 0) return {};
    const int source = texture < std::ssize(document.textures) ? document.textures[texture].source : -1;
    if (source >= 0 && source < std::ssize(document.images))
        if (const tinygltf::Image& image = document.images[source]; !image.uri.empty())
            return pictures.picture_in(std::string(image.image.begin(), image.image.end()), image.uri);
    return pictures.picture(source < 0 ? fmt::format("of texture {}", texture) : std::to_string(source), [&] {
        const tinygltf::Image& image =
            item_of(document.images, item_of(document.textures, texture, "texture").source, "image");
        const std::span bytes = image.bufferView == -1 ? image.image : view_bytes(document, image.bufferView);
        return Bytes(bytes.begin(), bytes.end());
    });
}

Wrapping wrapping_of(int code) {
    if (code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrapping::clamp;
    return code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrapping::mirror : Wrapping::repeat;
}

Sampling sampling_of(const tinygltf::Model& document, int texture) {
    const int index = item_of(document.textures, texture, "texture").sampler;
    if (index < 0 || index >= std::ssize(document.samplers)) return {};
    const tinygltf::Sampler& sampler = document.samplers[index];
    return {wrapping_of(sampler.wrapS), wrapping_of(sampler.wrapT),
            sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
}

}  // namespace

UvChoice uv_choice_of(const tinygltf::Material& material) {
    const tinygltf::TextureInfo& albedo = material.pbrMetallicRoughness.baseColorTexture;
    return albedo.index >= 0 ? choice_of(albedo.texCoord, albedo.extensions)
                             : choice_of(material.normalTexture.texCoord, material.normalTexture.extensions);
}

ModelMaterial material_of(const tinygltf::Model& document, const tinygltf::Material& material,
                          PictureCache& pictures, std::vector<std::string>& notes) {
    const tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
    ModelMaterial made{.roughness = static_cast<float>(surface.roughnessFactor),
                       .albedo = texture_of(document, surface.baseColorTexture.index, pictures),
                       .is_double_sided = material.doubleSided};
    if (const std::vector<double>& color = surface.baseColorFactor; color.size() == 4)
        made.color = glm::dvec4(color[0], color[1], color[2], color[3]);

    const tinygltf::NormalTextureInfo& normal = material.normalTexture;
    if (normal.index < 0 || choice_of(normal.texCoord, normal.extensions) == uv_choice_of(material)) {
        made.normal = texture_of(document, normal.index, pictures);
        made.normal_scale = static_cast<float>(normal.scale);
    } else {
        add_note(notes, "a normal map is left out, as it takes other UVs than its albedo");
    }
    if (!made.normal.empty()) made.sampling = sampling_of(document, normal.index);
    if (!made.albedo.empty()) made.sampling = sampling_of(document, surface.baseColorTexture.index);
    if (material.alphaMode == "MASK") made.alpha_cutoff = static_cast<float>(material.alphaCutoff);
    if (material.alphaMode == "BLEND") {
        // With no picture, a cut-off would only make the whole material vanish.
        made.alpha_cutoff = made.albedo.empty() ? 0 : made.color.a / 2;
        add_note(
            notes,
            "translucent materials are drawn opaque, and cut out where their picture's alpha is under half");
    }
    if (std::max({surface.metallicRoughnessTexture.index, material.occlusionTexture.index,
                  material.emissiveTexture.index}) >= 0)
        add_note(notes, "maps of roughness, metal, occlusion and emission are ignored");
    return made;
}

}  // namespace talus::model_files
