#include <algorithm>
#include <array>
#include <memory>

#include <cpl_minixml.h>
#include <gdal_alg.h>
#include <glm/common.hpp>

#include "io/raster/import/files/vrt.hpp"

namespace talus {
namespace {

/// The VRT is judged in so many blocks a side, so a narrower gap may go unseen.
constexpr int warped_blocks = 256;

/// By its corners, which the warper's own direction, from the VRT to its source, takes to a box there.
bool may_be_covered(void* transformer, SampleRect block, std::span<const SampleRect> pieces) {
    const glm::dvec2 first = block.first;
    const glm::dvec2 end = block.end;
    std::array x{first.x, end.x, first.x, end.x};
    std::array y{first.y, first.y, end.y, end.y};
    std::array<double, 4> z{};
    std::array<int, 4> succeeded{};
    GDALUseTransformer(transformer, TRUE, 4, x.data(), y.data(), z.data(), succeeded.data());
    if (std::ranges::count(succeeded, 0) > 0) return true;
    // The block's sides may curve.
    const glm::dvec2 low = glm::dvec2(std::ranges::min(x), std::ranges::min(y)) - 1.0;
    const glm::dvec2 high = glm::dvec2(std::ranges::max(x), std::ranges::max(y)) + 1.0;
    return std::ranges::any_of(pieces, [&](const SampleRect& piece) {
        return low.x < piece.end.x && low.y < piece.end.y && high.x > piece.first.x && high.y > piece.first.y;
    });
}

}  // namespace

std::vector<SampleRect> warped_coverage(const std::string& transformer_xml,
                                        std::span<const SampleRect> pieces, glm::ivec2 vrt_size) {
    if (std::max(vrt_size.x, vrt_size.y) > max_side_samples) return {};
    const CPLXMLTreeCloser tree(CPLParseXMLString(transformer_xml.c_str()));
    GDALTransformerFunc function = nullptr;
    void* made = nullptr;
    if (!tree || GDALDeserializeTransformer(tree.get(), &function, &made) != CE_None || !made) return {};
    const std::unique_ptr<void, decltype(&GDALDestroyTransformer)> transformer(made, GDALDestroyTransformer);

    std::vector<SampleRect> coverage;
    const glm::ivec2 block_size = (vrt_size - 1) / warped_blocks + 1;
    for (glm::ivec2 first(0); first.y < vrt_size.y; first.y += block_size.y) {
        for (first.x = 0; first.x < vrt_size.x; first.x += block_size.x) {
            const SampleRect block{first, glm::min(first + block_size, vrt_size)};
            if (!may_be_covered(transformer.get(), block, pieces)) continue;
            if (!coverage.empty() && coverage.back().end == glm::ivec2(first.x, block.end.y)) {
                coverage.back().end = block.end;
            } else {
                coverage.push_back(block);
            }
        }
    }
    return coverage;
}

}  // namespace talus
