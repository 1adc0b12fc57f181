// Lays another appearance over a world, and takes the world's paint along.
#include <algorithm>
#include <utility>

#include "core/failure.hpp"
#include "terrain/stream/paint_claims.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus {
namespace {

TilePointer decal_page_of(const WorldData& world, int plane, TileKey key) {
    return world.tile({world.appearance().decals(plane).page(key), TileKind::pages});
}

/// A small dab rounds to nothing at coarse levels, so only level 0 can say no.
bool holds_paint(const WorldData& world, int channel, TileKey key) {
    if (!world.layout().contains(key) || !world.tile_source().has_decals(channel / 4, key)) return false;
    const TilePointer page = decal_page_of(world, channel / 4, key);
    if (std::ranges::any_of(std::get<Page>(*page).texels,
                            [&](glm::u8vec4 texel) { return texel[channel % 4] != 0; }))
        return true;
    for (int quadrant = 0; quadrant < 4 && key.level > 0; ++quadrant)
        if (holds_paint(world, channel, key.child(quadrant))) return true;
    return false;
}

/// Leaves one claim to each name. A blank one gives way; two paints are never merged, since no undo could
/// part them.
std::vector<PaintClaim> without_rivals(const std::vector<PaintClaim>& claims, const auto& is_painted) {
    std::vector<PaintClaim> kept;
    for (PaintClaim claim : claims) {
        for (;; ++claim.name.rank) {
            const auto rival = std::ranges::find(kept, claim.name, &PaintClaim::name);
            if (rival == kept.end()) {
                kept.push_back(claim);
                break;
            }
            if (!is_painted(claim.channel)) break;
            if (!is_painted(rival->channel)) {
                *rival = claim;
                break;
            }
        }
    }
    return kept;
}

/// A block of the overlay replaces all four channels of its plane, so it takes the others along, as they
/// stand.
void move_blocks(const WorldData& world, int level, int plane, int onto_plane, const ChannelMap& from,
                 Overlay& edits) {
    const auto& given = world.edits().levels[level].decals[plane];
    auto& moved = edits.levels[level].decals[onto_plane];
    given.for_each_block({{0, 0}, given.size()}, 0, [&](GridRect places, const auto& /*block*/) {
        if (moved.find(places.first)) return;
        const TileKey key{level,
                          glm::min(places.first / shader::tile_cells, world.layout().tiles(level) - 1)};
        auto& block = moved.block_to_replace(places.first, edits.revision);
        for (int part = 0; part < 4; ++part) {
            const int channel = from[4 * onto_plane + part];
            if (channel == no_channel) continue;
            const TilePointer data = decal_page_of(world, channel / 4, key);
            const Page& page = std::get<Page>(*data);
            places.for_each([&](glm::ivec2 at) {
                const glm::ivec2 texel = at - key.position * shader::tile_cells;
                block[moved.index_in_block(at)][part] =
                    page.texels[texel.y * shader::page_texels + texel.x][channel % 4];
            });
        }
    });
}

/// `from` gives each channel's earlier one.
std::shared_ptr<const Overlay> moved_edits(const WorldData& world, const ChannelMap& from) {
    auto edits = std::make_shared<Overlay>(world.edits());
    edits->revision = ++*edits->last_revision;
    for (int level = 0; level <= world.layout().base_level(); ++level) {
        LevelEdits& own = edits->levels[level];
        for (auto& plane : std::span(own.decals).subspan(first_paint_plane))
            plane = SparseGrid<glm::u8vec4, 16>(plane.size());
        for (int channel = first_paint_channel; channel < decal_channels; ++channel)
            if (from[channel] != no_channel)
                move_blocks(world, level, from[channel] / 4, channel / 4, from, *edits);

        const auto& tiles = world.edits().levels[level].tiles;
        tiles.for_each_block({{0, 0}, tiles.size()}, 0, [&](GridRect places, const auto& block) {
            places.for_each([&](glm::ivec2 at) {
                const auto& before = block[tiles.index_in_block(at)].decals;
                auto& after = own.tiles.value_to_write(at, edits->revision).decals;
                std::fill(after.begin() + first_paint_plane, after.end(), 0);
                for (int channel = first_paint_channel; channel < decal_channels; ++channel)
                    if (from[channel] != no_channel && before[from[channel] / 4] > 0)
                        after[channel / 4] = edits->revision;
            });
        });
    }
    return edits;
}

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
                     ChannelSet also_painted) {
    const AppearanceData& given = world.appearance();
    const auto is_painted = [&](int channel) {
        return also_painted[channel] || holds_paint(world, channel, given.decals(channel / 4).top());
    };
    PaintMove move{.channels = {.in_file = given.paint().in_file}};
    std::fill(move.to.begin() + first_paint_channel, move.to.end(), no_channel);
    ChannelMap from = move.to;
    bool has_moved = false;

    const std::vector<PaintName> layers = onto.paint_names();
    std::vector<PaintName>& hidden = move.channels.hidden;
    for (const PaintClaim& claim : without_rivals(claims_of(given, onto, renames), is_painted)) {
        const auto layer = std::ranges::find(layers, claim.name);
        int channel = first_paint_channel + static_cast<int>(layer - layers.begin());
        if (layer == layers.end()) {
            if (!is_painted(claim.channel)) continue;
            if (hidden.size() == max_layers)
                fail(
                    "the world has paint of more than {} layers that these materials lack, such as '{}', and "
                    "would lose it; give some of those names a layer",
                    max_layers, claim.name.name);
            channel = first_hidden_channel + static_cast<int>(hidden.size());
            hidden.push_back(claim.name);
        }
        move.to[claim.channel] = channel;
        from[channel] = claim.channel;
        has_moved = has_moved || channel != claim.channel;
    }
    if (!has_moved) return move;

    for (int channel = 0; channel < decal_channels; ++channel)
        move.channels.in_file[channel] =
            from[channel] == no_channel ? no_channel : given.paint().in_file[from[channel]];
    if (world.edits().revision > 0) move.edits = moved_edits(world, from);
    return move;
}

}  // namespace

WorldData::Covered WorldData::with(const Appearance& appearance, std::span<const LayerRename> renames,
                                   ChannelSet also_painted) const {
    const WorldData covered(at_home().source, appearance.data(), shared_->settings);
    PaintMove move = move_paint(*this, covered.appearance(), renames, also_painted);
    covered.shared_->appearance.set_paint(std::move(move.channels));
    return {covered.with(move.edits ? move.edits : edits_), move.to};
}

}  // namespace talus
