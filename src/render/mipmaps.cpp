#include "render/mipmaps.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/gtc/color_space.hpp>

namespace talus::render {
namespace {

/// Tables between sRGB's 8 bits and linear light in 16.
struct SrgbTables {
    SrgbTables() {
        for (std::size_t code = 0; code < linear.size(); ++code)
            linear[code] = 65'535 * glm::convertSRGBToLinear(glm::vec1(static_cast<float>(code) / 255)).x;
        for (std::size_t light = 0; light < encoded.size(); ++light)
            encoded[light] = static_cast<std::uint8_t>(
                std::lround(255 * glm::convertLinearToSRGB(glm::vec1(static_cast<float>(light) / 65'535)).x));
    }

    std::array<float, 256> linear{};
    std::array<std::uint8_t, 65'536> encoded{};
};

/// The two texels that a coarser one lies between, along one axis.
struct Taps {
    Taps(int coarse, int coarse_count, int fine_count) {
        const double at = (coarse + 0.5) * fine_count / coarse_count - 0.5;
        first = static_cast<std::size_t>(at);
        second = std::min<std::size_t>(first + 1, fine_count - 1);
        weight = static_cast<float>(at - static_cast<double>(first));
    }

    std::size_t first;
    std::size_t second;
    float weight;
};

/// One level, and the next coarser.
struct Halving {
    const std::byte* fine;
    glm::ivec2 fine_size;
    std::byte* coarse;
    glm::ivec2 size;
};

template <class Channel, int ChannelCount, int SrgbCount>
void halve_row(const Halving& levels, int y) {
    static const SrgbTables srgb;
    const auto* fine = reinterpret_cast<const Channel*>(levels.fine);
    auto* coarse = reinterpret_cast<Channel*>(levels.coarse) + std::size_t{ChannelCount} * levels.size.x * y;
    const Taps rows(y, levels.size.y, levels.fine_size.y);
    for (int x = 0; x < levels.size.x; ++x) {
        const Taps columns(x, levels.size.x, levels.fine_size.x);
        for (int channel = 0; channel < ChannelCount; ++channel) {
            const auto value_at = [&](std::size_t row, std::size_t column) {
                const Channel value = fine[(row * levels.fine_size.x + column) * ChannelCount + channel];
                return channel < SrgbCount ? srgb.linear[value] : static_cast<float>(value);
            };
            const auto along = [&](std::size_t row) {
                return glm::mix(value_at(row, columns.first), value_at(row, columns.second), columns.weight);
            };
            const float mean = glm::mix(along(rows.first), along(rows.second), rows.weight);
            const unsigned rounded = std::min((static_cast<unsigned>(2 * mean) + 1) / 2, 65'535U);
            *coarse++ = static_cast<Channel>(channel < SrgbCount ? srgb.encoded[rounded] : rounded);
        }
    }
}

using RowHalver = void (*)(const Halving&, int y);

RowHalver row_halver(gpu::Format format) {
    if (format == gpu::Format::r16_unorm) return halve_row<std::uint16_t, 1, 0>;
    if (format == gpu::Format::rgba16_unorm) return halve_row<std::uint16_t, 4, 0>;
    if (format == gpu::Format::rgba8_srgb) return halve_row<std::uint8_t, 4, 3>;
    return halve_row<std::uint8_t, 4, 0>;
}

}  // namespace

std::vector<std::byte> with_mip_levels(const Jobs& jobs, const gpu::TextureDescription& texture,
                                       std::span<const std::byte> finest) {
    const auto level_bytes = [&](int level) {
        return gpu::Footprint(texture.format, texture.size_at(level)).size_bytes();
    };
    std::size_t total_bytes = 0;
    for (int level = 0; level < texture.mip_levels; ++level) total_bytes += level_bytes(level);
    std::vector<std::byte> contents(total_bytes);
    std::ranges::copy(finest, contents.begin());

    const auto halve = row_halver(texture.format);
    std::byte* fine = contents.data();
    for (int level = 1; level < texture.mip_levels; ++level) {
        const Halving levels{fine, texture.size_at(level - 1), fine + level_bytes(level - 1),
                             texture.size_at(level)};
        constexpr int rows_per_job = 64;
        parallel_for(jobs, (levels.size.y - 1) / rows_per_job + 1, [&](int job) {
            for (int y = job * rows_per_job; y < std::min((job + 1) * rows_per_job, levels.size.y); ++y)
                halve(levels, y);
        });
        fine = levels.coarse;
    }
    return contents;
}

}  // namespace talus::render
