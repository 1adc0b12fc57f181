#pragma once

#include "terrain/stream/world_data.hpp"

namespace talus {

/// A world's decals as a file holds them: the pages that are not all zeros, those above them, and the names
/// of hidden paint.
class DecalAttachments final : public AttachmentSource {
public:
    explicit DecalAttachments(const WorldData& world);

    std::string name() const override { return world_.source().name(); }
    std::vector<file_format::AttachmentKey> attachment_keys() const override;
    std::optional<std::vector<std::byte>> read_attachment(file_format::AttachmentKey key,
                                                          const std::stop_token& stop) const override;

private:
    bool collect(int plane, TileKey key);

    const WorldData& world_;
    /// Encoded already, or empty where the file's own bytes serve.
    std::map<file_format::AttachmentKey, std::vector<std::byte>> pages_;
};

}  // namespace talus
