#include "terrain/edit/step.hpp"

#include "terrain/edit/differences.hpp"
#include "terrain/edit/tables_update.hpp"

namespace talus {
namespace {

/// Stores what `given` changes in a band that was just read, and returns what was there before, if any.
template <class T, int Side>
SharedBand<T> exchange_values(Draft& draft, SparseGrid<T, Side>& grid, Band<T>& current, const Band<T>& given,
                              GridRect places) {
    const GridRect changed = where_they_differ(current, given, places.within(grid.size()));
    if (changed.is_empty()) return nullptr;
    Band<T> before(grid.size(), changed);
    before.copy_from(current, changed);
    current.copy_from(given, changed);
    draft.write(grid, current, changed);
    return std::make_shared<Band<T>>(std::move(before));
}

}  // namespace

SharedBand<std::int32_t> Step::exchange_heights(const Band<std::int32_t>& heights, GridRect samples) {
    Surroundings around(draft_, samples);
    SharedBand<std::int32_t> before =
        exchange_values(draft_, draft_.level(0).heights, around[0], heights, samples);
    if (!before) return nullptr;
    const GridRect changed = before->held();
    replaced_.emplace_back(before);
    draft_.note_change(changed, &SquareEdits::heights);
    update_heights(draft_, around, changed);
    update_slopes(draft_, around[0], changed);
    update_records(draft_, around, changed);
    return before;
}

void Step::put_heights(const Band<std::int32_t>& heights, GridRect samples) {
    const SharedBand<std::int32_t> before = exchange_heights(heights, samples);
    if (!before || draft_.world().first_info().void_count == 0) return;
    Band<std::uint8_t> flags = draft_.flags(before->held());
    bool has_cleared = false;
    before->held().for_each([&](glm::ivec2 at) {
        std::uint8_t& own = flags(at.x, at.y);
        if ((own & filled_flag) == 0 || heights(at.x, at.y) == (*before)(at.x, at.y)) return;
        own &= hole_flag;
        has_cleared = true;
    });
    if (has_cleared) put_flags(flags, before->held());
}

void Step::put_flags(const Band<std::uint8_t>& flags, GridRect samples) {
    Band<std::uint8_t> current = draft_.flags(samples);
    Overlay& edits = draft_.edits();
    const SharedBand<std::uint8_t> before = exchange_values(draft_, edits.flags, current, flags, samples);
    if (!before) return;
    const GridRect changed = before->held();
    bool changes_holes = false;
    changed.for_each([&](glm::ivec2 at) {
        const std::uint8_t was = (*before)(at.x, at.y);
        const std::uint8_t is = flags(at.x, at.y);
        edits.added_holes += (is & hole_flag) - (was & hole_flag);
        edits.added_filled += (is == filled_flag ? 1 : 0) - (was == filled_flag ? 1 : 0);
        changes_holes = changes_holes || ((is ^ was) & hole_flag) != 0;
    });
    replaced_.emplace_back(before);
    draft_.note_change(changed);
    draft_.for_each_tile(0, changed, 0, [&](TileEdits& tile) { tile.heights = draft_.revision(); });
    if (changes_holes) update_holes(draft_, changed);
}

void Step::put_decals(int plane, const Band<glm::u8vec4>& decals, GridRect texels) {
    Band<glm::u8vec4> current = draft_.decals(plane, 0, texels.grown(2));
    const SharedBand<glm::u8vec4> before =
        exchange_values(draft_, draft_.level(0).decals[plane], current, decals, texels);
    if (!before) return;
    const GridRect changed = before->held();
    replaced_.emplace_back(DecalBand{{4 * plane, 4 * plane + 1, 4 * plane + 2, 4 * plane + 3}, before});
    draft_.note_change(changed, plane == scorch_plane ? &SquareEdits::any : &SquareEdits::paint);
    update_decals(draft_, plane, std::move(current), changed);
}

void Step::put_channels(const DecalBand& decals) {
    const Band<glm::u8vec4>& given = *decals.texels;
    for (int plane = 0; plane < decal_planes; ++plane) {
        const auto is_in_plane = [&](int channel) { return channel != no_channel && channel / 4 == plane; };
        if (std::ranges::none_of(decals.channels, is_in_plane)) continue;
        Band<glm::u8vec4> texels = draft_.decals(plane, 0, given.held());
        for (int part = 0; part < 4; ++part)
            if (const int channel = decals.channels[part]; is_in_plane(channel))
                given.held().for_each(
                    [&](glm::ivec2 at) { texels(at.x, at.y)[channel % 4] = given(at.x, at.y)[part]; });
        put_decals(plane, texels, given.held());
    }
}

void Step::take_back(std::span<const UndoBand> replaced) {
    for (; !replaced.empty(); replaced = replaced.first(replaced.size() - 1)) {
        const UndoBand* saved = &replaced.back();
        if (const auto* heights = std::get_if<SharedBand<std::int32_t>>(saved))
            exchange_heights(**heights, (*heights)->held());
        if (const auto* flags = std::get_if<SharedBand<std::uint8_t>>(saved))
            put_flags(**flags, (*flags)->held());
        if (const auto* decals = std::get_if<DecalBand>(saved)) put_channels(*decals);
    }
}

std::size_t size_bytes(std::span<const UndoBand> bands) {
    std::size_t sum = bands.size_bytes();
    const auto add = [&](const auto& band) { sum += sizeof *band + band->size_bytes(); };
    for (const UndoBand& saved : bands) {
        if (const auto* heights = std::get_if<SharedBand<std::int32_t>>(&saved)) add(*heights);
        if (const auto* flags = std::get_if<SharedBand<std::uint8_t>>(&saved)) add(*flags);
        if (const auto* decals = std::get_if<DecalBand>(&saved)) add(decals->texels);
    }
    return sum;
}

}  // namespace talus
