#pragma once

#include <memory>

#include "core/home_process.hpp"
#include "terrain/material/ground_probe.hpp"
#include "terrain/stream/tile_loader.hpp"

namespace talus {

void check_origin(glm::dvec3 origin_m);

/// A world as Talus's other libraries see it: tiles, in the map's own coordinates. It never changes, and any
/// thread may call it.
class WorldData {
public:
    WorldData(std::shared_ptr<const WorldFile> source, std::shared_ptr<const AttachmentSource> appearance,
              WorldSettings settings);

    struct Covered {
        std::shared_ptr<WorldData> world;
        ChannelMap moved_to;  ///< Where each of this one's channels of decals is in it.
    };
    /// Paint goes to the layer of its name, or is hidden. `also_painted` are channels that an undo or a redo
    /// may bring paint back to.
    Covered with(const Appearance& appearance, std::span<const LayerRename> renames = {},
                 ChannelSet also_painted = {}) const;
    /// The same world with a cache of its own, for one pass over the map.
    std::shared_ptr<WorldData> with_cache(std::size_t cache_bytes) const;
    /// It shares this one's cache and loader.
    std::shared_ptr<WorldData> with(std::shared_ptr<const Overlay> edits) const;

    const WorldInfo& info() const { return info_; }
    /// Before any edit, for what must not shift all over the map because of one crater.
    const WorldInfo& first_info() const { return shared_->info; }
    const TileLayout& layout() const { return layout_; }
    const WorldFile& source() const { return *shared_->source; }
    const AppearanceData& appearance() const { return shared_->appearance; }
    const Overlay& edits() const { return *edits_; }
    TileSource tile_source() const { return {source(), first_info(), appearance(), *edits_}; }
    const TileSummary& summary(TileKey key) const {
        if (edits_->revision > 0)
            if (const std::optional<TileSummary>& edited = edits_->tile(key).summary) return *edited;
        return summaries_[layout_.index(key)];
    }
    double height_m(double code) const { return info_.offset_m + info_.step_m * code; }
    std::size_t cache_bytes() const { return shared_->settings.cache_bytes; }
    TileId id_of(TileKey key, TileKind kind) const { return {layout_.index(key), kind}; }

    const Jobs& jobs() const { return at_home().jobs; }
    TileStore& store() const { return at_home().store; }

    /// As `TileStore` and `TileLoader` have them, for this world's edits.
    TilePointer find(TileId id) const { return store().find(id, *edits_); }
    int request_tiles(const void* owner, Urgency urgency, std::span<const TileId> tiles) const {
        // Destructors call this, to withdraw their requests.
        if (!shared_->home.is_here()) return static_cast<int>(tiles.size());
        return shared_->loader.request_tiles(owner, urgency, tiles, edits_);
    }
    std::vector<TilePointer> load_now(std::span<const TileId> tiles) const {
        return at_home().loader.load_now(tiles, edits_);
    }

    GroundProbe probe(TileGetter get) const {
        return {info_, appearance(), tile_source().is_painted(), std::move(get)};
    }

    /// These wait for their tiles.
    GroundProbe probe() const {
        return probe([this](TileId id) { return tile(id); });
    }
    TilePointer tile(TileId id) const;
    auto height_tile(TileKey key) const { return tile_as<HeightTile>(tile(id_of(key, TileKind::heights))); }
    auto slope_tile(TileKey key) const { return tile_as<SlopeTile>(tile(id_of(key, TileKind::slopes))); }
    /// As the file has it, with no edits.
    TilePointer stored_tile(TileId id) const;
    /// Past the cache.
    void read_heights(TileKey key, HeightTile& tile) const;

    /// The cell and the tile of a level that hold a position on the map.
    glm::ivec2 cell_at(glm::dvec2 position_m, int level) const;
    TileKey tile_at(glm::dvec2 position_m, int level) const;
    /// From 0 to 1 across that level's cell.
    glm::dvec2 within_cell(glm::dvec2 position_m, int level) const;
    /// There, the bilinear interpolation of that tile's samples.
    double height_m(const SampleTile& tile, int level, glm::dvec2 position_m) const;
    /// Among the host's positions: from the first of some samples to the last.
    Region region_of(GridRect samples) const;

private:
    /// What all revisions of a world have in common.
    struct Shared {
        Shared(std::shared_ptr<const WorldFile> file, std::shared_ptr<const AttachmentSource> attachments,
               WorldSettings given);

        HomeProcess home;
        std::shared_ptr<const WorldFile> source;
        WorldInfo info;
        AppearanceData appearance;
        WorldSettings settings;
        std::shared_ptr<const Overlay> no_edits;
        Jobs jobs;
        TileStore store;
        TileLoader loader;  // Last, so that its jobs end first.
    };

    /// Fails in a forked child.
    Shared& at_home() const;

    std::shared_ptr<Shared> shared_;
    const std::vector<TileSummary>& summaries_;
    const TileLayout& layout_;
    std::shared_ptr<const Overlay> edits_;
    WorldInfo info_;
};

}  // namespace talus
