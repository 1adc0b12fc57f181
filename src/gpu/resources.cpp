#include "gpu/resources.hpp"

namespace talus::gpu {
namespace {

std::size_t block_bytes(Format format) {
    switch (format) {
        case Format::r16_unorm:
            return 2;
        case Format::rg32_float:
        case Format::rg32_uint:
        case Format::rgba16_float:
        case Format::rgba16_unorm:
            return 8;
        case Format::bc3_srgb:
        case Format::bc3_unorm:
            return 16;
        default:
            return 4;
    }
}

}  // namespace

Footprint::Footprint(Format format, glm::ivec2 size)
    : row_bytes(block_bytes(format) * ((size.x - 1) / block_side(format) + 1)),
      rows((size.y - 1) / block_side(format) + 1) {}

}  // namespace talus::gpu
