#include "render/block_decoding.hpp"

#include <array>
#include <cstdint>
#include <cstring>

#include <glm/vec3.hpp>

namespace talus::render {
namespace {

glm::ivec3 color_of_565(std::uint64_t bits) {
    const glm::ivec3 most(31, 63, 31);
    return ((glm::ivec3(bits >> 11 & 31, bits >> 5 & 63, bits & 31)) * 255 + most / 2) / most;
}

int alpha_of(std::uint64_t bits, int texel) {
    const int first = static_cast<int>(bits & 255);
    const int second = static_cast<int>(bits >> 8 & 255);
    const int code = static_cast<int>(bits >> (16 + 3 * texel) & 7);
    const int steps = first > second ? 7 : 5;
    if (code < 2) return code == 0 ? first : second;
    if (code > steps) return code == 6 ? 0 : 255;
    return (first * (steps + 1 - code) + second * (code - 1) + steps / 2) / steps;
}

}  // namespace

void decode_bc3(std::span<const std::byte> blocks, int side, std::span<glm::u8vec4> texels) {
    const int across = (side + 3) / 4;
    for (int block = 0; block < across * across; ++block) {
        std::array<std::uint64_t, 2> halves{};
        std::memcpy(halves.data(), &blocks[block * sizeof halves], sizeof halves);
        const glm::ivec3 first = color_of_565(halves[1]);
        const glm::ivec3 second = color_of_565(halves[1] >> 16);
        const std::array colors{first, second, (2 * first + second + 1) / 3, (first + 2 * second + 1) / 3};
        for (int texel = 0; texel < 16; ++texel)
            if (texel % 4 < side && texel / 4 < side)
                texels[(block / across * 4 + texel / 4) * side + block % across * 4 + texel % 4] = {
                    colors[halves[1] >> (32 + 2 * texel) & 3], alpha_of(halves[0], texel)};
    }
}

}  // namespace talus::render
