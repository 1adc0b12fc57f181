#pragma once

// Decals are numbered by **channel**, four to a plane. Layer i is painted in `first_paint_channel + i`, so
// that shaders need no table. Another appearance therefore moves paint between channels. The file stays as
// it is, and its pages are put in order as they are read.

#include <array>
#include <bitset>
#include <numeric>
#include <stop_token>
#include <vector>

#include "terrain/format/appearance_records.hpp"
#include "terrain/model/tile.hpp"

namespace talus {

class WorldFile;

inline constexpr int first_paint_channel = 4 * first_paint_plane;
inline constexpr int first_hidden_channel = 4 * first_hidden_plane;
inline constexpr int decal_channels = 4 * decal_planes;
inline constexpr int no_channel = -1;
static_assert(first_hidden_channel - first_paint_channel == max_layers &&
              decal_channels - first_hidden_channel == max_layers);

using ChannelSet = std::bitset<decal_channels>;
/// For each channel, another or `no_channel`.
using ChannelMap = std::array<int, decal_channels>;

constexpr ChannelMap same_channels() {
    ChannelMap channels{};
    std::iota(channels.begin(), channels.end(), 0);
    return channels;
}

/// Where a world's paint lies under one appearance.
struct PaintChannels {
    ChannelMap in_file = same_channels();
    std::vector<PaintName> hidden;  ///< From `first_hidden_channel` on.
    /// Format version 1 left paint in its channel when the layer went, with no name.
    bool may_have_strays = false;

    bool is_as_in_file(int plane) const;
    /// As `WorldFile`'s, in this order of channels.
    bool has_decals(const WorldFile& file, int plane, TileKey key) const;
    void read_decals(const WorldFile& file, int plane, TileKey key, const std::stop_token& stop,
                     Page& page) const;
};

}  // namespace talus
