#include "terrain/stream/tile_store.hpp"

#include "core/failure.hpp"

namespace talus {

TilePointer TileStore::find(TileId id, const Overlay& edits) {
    const Revision revision = revision_of(under(edits), id);
    if (revision == 0) return find_stored(under(edits), id);
    if (TilePointer edited = cache_.find(id, revision)) return edited;
    const TilePointer stored = is_derived(under(edits), id) ? nullptr : find_stored(under(edits), id);
    return stored ? updated(id, stored, edits) : nullptr;
}

TilePointer TileStore::updated(TileId id, TilePointer earlier, const Overlay& edits) {
    const Revision revision = revision_of(under(edits), id);
    if (revision == 0) return earlier;
    if (TilePointer edited = cache_.find(id, revision)) return edited;
    const std::shared_ptr<TileData> block = cache_.blank();
    *block = *earlier;
    producer_of(id).paste_edits(under(edits), id.index, *block);
    return cache_.insert(id, block, revision);
}

ByteRange TileStore::range_of(TileId id) const {
    const TileId stored = producer_of(id).input(source_, id.index).value_or(id);
    return producer_of(stored).range(source_, stored.index);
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
        if (const std::optional<TileId> needed = producer_of(tiles[i]).input(source_, tiles[i].index))
            input[i] = cache_.find(*needed);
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
            if (is_derived(under(edits), id)) return derive(under(edits), id, stop);
            if (!input[i] && range_of(id).size() > 0) value_or_fail(read);
            return updated(id, make_stored(under(edits), id, input[i], fetched, stop), edits);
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

TilePointer TileStore::find_stored(const TileSource& source, TileId id) {
    if (!producer_of(id).is_blank(source, id.index)) return cache_.find(id);
    BlankTile& blank = blank_tiles_[static_cast<int>(id.kind)];
    std::call_once(blank.is_made, [&] { blank.tile = make(source, id, {{}, nullptr, {}, {}}); });
    return blank.tile;
}

TilePointer TileStore::make_stored(const TileSource& source, TileId id, TilePointer input,
                                   const Fetched& fetched, const std::stop_token& stop) {
    // An earlier tile of the same read may have brought it, or its input.
    if (TilePointer cached = cache_.find(id)) return cached;
    if (const std::optional<TileId> needed = producer_of(id).input(source_, id.index); needed && !input) {
        input = cache_.find(*needed);
        if (!input) input = make(source, *needed, {fetched, nullptr, {}, stop});
        if (info_of(needed->kind).is_cached_as_input) input = cache_.insert(*needed, input);
    }
    return cache_.insert(id, make(source, id, {fetched, input.get(), {}, stop}));
}

TilePointer TileStore::derive(const TileSource& source, TileId id, const std::stop_token& stop) {
    const TileGetter get = [&](TileId needed) {
        TilePointer tile;
        load({&needed, 1}, source.edits, stop,
             [&](TileId, const Result<TilePointer>& result) { tile = value_or_fail(result); });
        return tile;
    };
    return cache_.insert(id, make(source, id, {{}, nullptr, get, stop}), revision_of(source, id));
}

TilePointer TileStore::make(const TileSource& source, TileId id, const TileInputs& inputs) {
    const std::shared_ptr<TileData> block = cache_.blank();
    producer_of(id).make(source, id.index, inputs, *block);
    return block;
}

}  // namespace talus
