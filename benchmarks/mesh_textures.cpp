#include "mesh_textures.hpp"

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <glm/vec3.hpp>

#include "core/failure.hpp"

namespace talus::compare {
namespace {

/// From central differences, in eight bits a component as Ogre keeps its own.
Grid<std::uint32_t> packed_normals(const Grid<float>& heights_m, glm::vec2 spacing_m) {
    Grid<std::uint32_t> normals(heights_m.size());
    for (int z = 0; z < heights_m.height(); ++z) {
        for (int x = 0; x < heights_m.width(); ++x) {
            const glm::ivec2 before = glm::max(glm::ivec2(x, z) - 1, 0);
            const glm::ivec2 after = glm::min(glm::ivec2(x, z) + 1, heights_m.size() - 1);
            const glm::vec2 rise_m(heights_m(after.x, z) - heights_m(before.x, z),
                                   heights_m(x, after.y) - heights_m(x, before.y));
            const glm::vec2 slope = rise_m / (glm::vec2(after - before) * spacing_m);
            const glm::vec3 normal = glm::normalize(glm::vec3(-slope.x, 1, -slope.y));
            normals(x, z) = glm::packUnorm4x8(glm::vec4(normal * 0.5f + 0.5f, 1));
        }
    }
    return normals;
}

template <class Texel>
std::shared_ptr<gpu::Texture> make_texture(gpu::Device& device, const Grid<Texel>& texels,
                                           gpu::Format format) {
    const int most = device.capabilities().max_texture_side;
    if (std::max(texels.width(), texels.height()) > most)
        fail("the world is over {} samples wide, and does not fit in one texture", most);
    std::shared_ptr<gpu::Texture> texture = device.create_texture({texels.size(), format});
    const std::span<const std::byte> bytes = std::as_bytes(std::span(texels.values()));
    texture->initial_contents.assign(bytes.begin(), bytes.end());
    return texture;
}

}  // namespace

MeshTextures::MeshTextures(gpu::Device& device, const Grid<float>& heights_m, glm::dvec2 spacing_m)
    : heights_(make_texture(device, heights_m, gpu::Format::r32_float)),
      normals_(make_texture(device, packed_normals(heights_m, spacing_m), gpu::Format::rgba8_unorm)) {}

void MeshTextures::bind(gpu::CommandList& commands) const {
    commands.bind("heights_m", *heights_);
    commands.bind("normals", *normals_);
    commands.bind("linear_clamp", gpu::Sampler{});
}

}  // namespace talus::compare
