#pragma once

// Which layer each paint of a world belongs to under another appearance.

#include <cstdint>
#include <span>
#include <vector>

#include "terrain/material/appearance_data.hpp"

namespace talus {

/// One channel's paint, and the name that it is to go by.
struct PaintClaim {
    /// Where two come to one name, the earlier of these has it.
    enum class Kind : std::uint8_t { shown, renamed, hidden };

    int channel;
    PaintName name;
    Kind kind;
};

/// In the order of their kinds.
std::vector<PaintClaim> claims_of(const AppearanceData& given, const AppearanceData& onto,
                                  std::span<const LayerRename> renames);

}  // namespace talus
