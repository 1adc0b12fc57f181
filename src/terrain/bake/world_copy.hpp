#pragma once

#include "terrain/stream/world_data.hpp"

namespace talus {

/// A world's decals as a file holds them: the pages that are not all zeros, those above them, and the names
/// of hidden paint. A page is encoded already, or held empty where the file's own bytes serve.
class DecalAttachments final : public MemoryAttachments {
public:
    explicit DecalAttachments(const WorldData& world);

    std::string name() const override { return world_.source().name(); }
    std::optional<std::vector<std::byte>> read_attachment(file_format::AttachmentKey key,
                                                          const std::stop_token& stop) const override;

private:
    bool collect(int plane, TileKey key);

    const WorldData& world_;
};

}  // namespace talus
