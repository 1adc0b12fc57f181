#pragma once

#include "terrain/stream/world_data.hpp"

namespace talus {

/// How a world's paint gets to the layers of another appearance.
struct PaintMove {
    ChannelMap to = same_channels();       ///< For each of the world's channels. Only a blank one has none.
    PaintChannels channels;                ///< Under the other appearance.
    std::shared_ptr<const Overlay> edits;  ///< Null if the world's own still hold.
};

/// Paint goes to the layer of its name, or is hidden. It reads pages only to see whether a name that has no
/// layer has any paint, and to move those that were edited. `also_painted` are channels that an undo or a
/// redo may bring paint back to.
PaintMove move_paint(const WorldData& world, const AppearanceData& onto, std::span<const LayerRename> renames,
                     ChannelSet also_painted);

}  // namespace talus
