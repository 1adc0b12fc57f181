#include "terrain/stream/tile_store.hpp"

#include "core/failure.hpp"
#include "terrain/format/file_format.hpp"
#include "terrain/material/ground_probe.hpp"
#include "terrain/material/light_page.hpp"
#include "terrain/model/slopes.hpp"

namespace talus {
namespace {

template <class Tile>
Tile& used_as(TileData& block) {
    return std::holds_alternative<Tile>(block) ? std::get<Tile>(block) : block.emplace<Tile>();
}

HoleCells holes_of(const HeightTile& finest, glm::ivec2 cells) {
    HoleCells holes{};
    if (!finest.voids.any()) return holes;
    for (int z = 0; z < cells.y; ++z)
        for (int x = 0; x < cells.x; ++x)
            if (finest.is_hole({x, z})) holes.set(x, z);
    return holes;
}

}  // namespace

TilePointer TileStore::find(TileId id, const Overlay& edits) {
    const Revision revision = under(edits).revision_of(id);
    if (revision == 0) return find_stored(id);
    if (TilePointer edited = cache_.find(id, revision)) return edited;
    const TilePointer stored = under(edits).is_derived(id) ? nullptr : find_stored(id);
    return stored ? updated(id, stored, edits) : nullptr;
}

TilePointer TileStore::updated(TileId id, TilePointer earlier, const Overlay& edits) {
    const Revision revision = under(edits).revision_of(id);
    if (revision == 0) return earlier;
    if (TilePointer edited = cache_.find(id, revision)) return edited;
    const std::shared_ptr<TileData> block = cache_.blank();
    *block = *earlier;
    under(edits).paste_into(id, *block);
    return cache_.insert(id, block, revision);
}

ByteRange TileStore::range_of(TileId id) const {
    if (id.kind == TileKind::displacement || id.kind == TileKind::pages) return {};
    const TileKey key = layout_.key(id.index);
    const bool is_smoothed = id.kind != TileKind::heights && key.level > 0;
    return source_.range_of(key, is_smoothed ? file_format::smoothed_channel : file_format::heights_channel);
}

void TileStore::load(std::span<const TileId> tiles, const Overlay& edits, const std::stop_token& stop,
                     const std::function<void(TileId, const Result<TilePointer>&)>& report) {
    std::vector<TilePointer> found(tiles.size());
    std::vector<TilePointer> input(tiles.size());
    std::optional<ByteRange> range;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        found[i] = find(tiles[i], edits);
        const ByteRange own = range_of(tiles[i]);
        if (found[i] || own.size() == 0) continue;
        input[i] = find_input(tiles[i]);
        if (!input[i]) range = own.joined(range.value_or(own));
    }

    Fetched fetched;
    const Result<> read = range ? guarded([&] { fetched = source_.fetch(*range, stop); }) : Result<>();
    if (range && read) {
        const std::scoped_lock lock(mutex_);
        ++statistics_.reads;
        statistics_.read_bytes += fetched.bytes.size();
    }
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const TileId id = tiles[i];
        const Result<TilePointer> tile = guarded([&] {
            if (found[i]) return found[i];
            if (under(edits).is_derived(id)) return derive(id, edits, stop);
            if (id.kind == TileKind::pages) return updated(id, read_page(id, stop), edits);
            if (!input[i]) value_or_fail(read);
            return updated(id, make_stored(id, input[i], fetched), edits);
        });
        if (!tile) {
            const std::scoped_lock lock(mutex_);
            ++statistics_.failures;
            statistics_.last_failure = tile.error();
        }
        report(id, tile);
    }
}

LoadStatistics TileStore::statistics() const {
    const std::scoped_lock lock(mutex_);
    LoadStatistics statistics = statistics_;
    statistics.cached_bytes = cache_.size_bytes();
    return statistics;
}

TilePointer TileStore::find_stored(TileId id) {
    const std::optional<DecalPage> decal = appearance_.decal_page(id);
    if (!decal || appearance_.paint().has_decals(source_, decal->plane, decal->key)) return cache_.find(id);
    std::call_once(has_blank_page_,
                   [&] { blank_page_ = std::make_shared<TileData>(std::in_place_type<Page>); });
    return blank_page_;
}

TilePointer TileStore::find_input(TileId id) {
    TilePointer tile = cache_.find(id);
    if (tile || id.kind != TileKind::slopes) return tile;
    return cache_.find({id.index, layout_.key(id.index).level > 0 ? TileKind::smoothed : TileKind::heights});
}

TilePointer TileStore::make_stored(TileId id, TilePointer input, const Fetched& fetched) {
    if (!input) input = find_input(id);  // An earlier tile of the same read may have brought them.
    if (id.kind != TileKind::slopes) return input ? input : decode(id, fetched, true);
    if (input && std::holds_alternative<SlopeTile>(*input)) return input;

    const TileKey key = layout_.key(id.index);
    if (!input)
        input = decode({id.index, key.level > 0 ? TileKind::smoothed : TileKind::heights}, fetched,
                       key.level == 0);
    const std::shared_ptr<TileData> block = cache_.blank();
    auto& tile = used_as<SlopeTile>(*block);
    if (const auto* smoothed = std::get_if<SmoothedTile>(input.get())) {
        tile.holes = smoothed->holes;
        differentiate(smoothed->samples, key, layout_, info_, tile);
    } else {
        tile.holes = holes_of(std::get<HeightTile>(*input), file_format::stored_cells(layout_, key));
        differentiate(std::get<HeightTile>(*input).samples, key, layout_, info_, tile);
    }
    return cache_.insert(id, block);
}

TilePointer TileStore::decode(TileId id, const Fetched& fetched, bool keeps) {
    const std::shared_ptr<TileData> block = cache_.blank();
    if (id.kind == TileKind::heights) {
        auto& tile = used_as<HeightTile>(*block);
        source_.decode_heights(layout_.key(id.index), fetched, tile);
        tile.merge_blocks();
    } else {
        auto& tile = used_as<SmoothedTile>(*block);
        source_.decode_smoothed(layout_.key(id.index), fetched, tile.samples, tile.holes);
    }
    return keeps ? cache_.insert(id, block) : block;
}

TilePointer TileStore::read_page(TileId id, const std::stop_token& stop) {
    const std::shared_ptr<TileData> block = cache_.blank();
    if (const std::optional<DecalPage> decal = appearance_.decal_page(id)) {
        appearance_.paint().read_decals(source_, decal->plane, decal->key, stop, used_as<Page>(*block));
    } else {
        appearance_.read_page(id.index, stop, used_as<Page>(*block));
    }
    return cache_.insert(id, block);
}

TilePointer TileStore::derive(TileId id, const Overlay& edits, const std::stop_token& stop) {
    const TileGetter get = [&](TileId needed) {
        TilePointer tile;
        load({&needed, 1}, edits, stop,
             [&](TileId, const Result<TilePointer>& result) { tile = value_or_fail(result); });
        return tile;
    };
    const std::shared_ptr<TileData> block = cache_.blank();
    if (id.kind == TileKind::displacement) {
        GroundProbe(info_, appearance_, under(edits).is_painted(), get)
            .fill(id.index, used_as<DisplacementTile>(*block));
    } else {
        const TileKey key = layout_.key(id.index - appearance_.virtual_textures().back().first_page);
        bake_light(info_, layout_, key, get, used_as<Page>(*block));
    }
    return cache_.insert(id, block, under(edits).revision_of(id));
}

}  // namespace talus
