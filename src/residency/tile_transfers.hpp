#pragma once

#include <span>
#include <vector>

#include "residency/residency.hpp"

namespace talus {

/// What a device and its API ask of the pools, and of the buffer that is copied from.
struct PoolLimits {
    int most_slots;
    std::size_t offset_alignment_bytes;  ///< Of a picture.
    std::size_t row_alignment_bytes;
};

/// The shapes of the GPU's pools of tiles, and the copies that bring them up to date for a view. Those are
/// ordered with the passes on one queue, so a slot can be reused at once.
class TileTransfers {
public:
    /// Every texel of every pool has this many.
    static constexpr std::size_t texel_bytes = 4;

    /// For a world that is live, there is room for the holes and decals that it may get.
    TileTransfers(const WorldData& world, std::size_t memory_bytes, PoolLimits limits, bool is_live);

    Residency& residency() { return residency_; }
    const Residency& residency() const { return residency_; }

    /// The sizes of a pool's layers and of a table, once the last plan is carried out. None is 0.
    glm::ivec2 layer_size_of(TileKind kind) const;
    int layers_of(TileKind kind) const { return (slots_of(kind) - 1) / pool_info(kind).stacked_tiles + 1; }
    std::size_t size_bytes(TileTable table) const;

    struct TexelCopy {
        TileKind kind;
        int layer;
        glm::ivec2 first;
        glm::ivec2 size;
        std::size_t from;  ///< Bytes into the staging buffer.
        std::size_t row_bytes;
        const void* source;
    };
    struct TableCopy {
        TileTable table;
        std::size_t from;
        std::size_t to;
        std::size_t size_bytes;
        const void* source;

        bool is_eviction() const { return source == &shader::no_tile; }
    };

    /// For the tiles that the residency has admitted and the pools lack, and for what edits have changed in
    /// the others. Returns the number of the former. The residency is unchanged until it commits.
    int plan();
    std::span<const TexelCopy> texel_copies() const { return texel_copies_; }
    std::span<const TableCopy> table_copies() const { return table_copies_; }
    std::size_t staging_bytes() const { return staging_bytes_; }
    /// Before the residency commits.
    void stage(std::byte* staging) const;

private:
    int slots_of(TileKind kind) const { return std::max(residency_.pool(kind).planned_slot_count(), 1); }
    bool is_used(TileTable table) const { return table != TileTable::holes || has_holes_; }
    void add_upload(const Residency::Upload& upload);
    void add_partial_update(const Residency::PartialUpdate& update);
    void add_texels(TileKind kind, int slot, glm::ivec2 first, glm::ivec2 size, const void* source);
    void add_words(TileTable table, std::size_t to, std::size_t size_bytes, const void* source);

    PoolLimits limits_;
    bool has_holes_;
    bool has_decals_;
    Residency residency_;
    std::vector<TexelCopy> texel_copies_;
    std::vector<TableCopy> table_copies_;
    std::size_t staging_bytes_ = 0;
};

}  // namespace talus
