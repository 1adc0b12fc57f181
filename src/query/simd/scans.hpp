// Tests of eight columns at once, which give a bit for each. They are in floats, with enough slack that they
// may name a column too many but never one too few. Doubles then decide.

namespace talus::query::HWY_NAMESPACE {

using Floats = hn::CappedTag<float, 8>;
using Indices = hn::RebindToSigned<Floats>;
using FloatVector = hn::Vec<Floats>;
using IndexVector = hn::Vec<Indices>;
constexpr Floats floats;
constexpr Indices indices;
constexpr int float_lanes = static_cast<int>(hn::MaxLanes(floats));
alignas(32) constexpr std::array<std::int32_t, 8> column_numbers{0, 1, 2, 3, 4, 5, 6, 7};

/// Well over what floats do to a row within a tile, and to a number of codes.
constexpr float row_slack = 0x1p-12F;
constexpr float relative_code_slack = 0x1p-19F;

template <class Number>
HWY_INLINE FloatVector all_floats(Number value) {
    return hn::Set(floats, static_cast<float>(value));
}

/// The number in each lane of a vector of that kind.
template <class V, class Number>
HWY_INLINE V like(V /*kind*/, Number value) {
    return hn::Set(hn::DFromV<V>(), static_cast<float>(value));
}

/// A square table of codes in a tile, from the first of eight columns on.
struct Columns {
    const std::int32_t* first;  ///< In row 0.
    int ahead;                  ///< To the next column, and row.
    int aside;

    /// `across` and `down` are from one code to the next along x and z.
    static Columns of(const std::int32_t* corner, int across, int down, Heading heading, int own_column) {
        const int ahead = heading.is_along_z ? down : across;
        return {corner + own_column * ahead, heading.flip == 0 ? ahead : -ahead,
                heading.is_along_z ? across : down};
    }
    /// The samples on the near side of each column.
    static Columns of_samples(const HeightTile& tile, Heading heading, int column) {
        return of(&tile.samples(0, 0), 1, shader::tile_samples, heading,
                  ((column ^ heading.flip) & (shader::tile_cells - 1)) - heading.flip);
    }
    static Columns of_patches(HeldTiles::PatchTops tops, Heading heading, int column) {
        return of(tops.first, tops.stride, tops.stride * shader::tile_patches, heading,
                  ((column ^ heading.flip) >> patch_log2) & (shader::tile_patches - 1));
    }

    HWY_INLINE IndexVector offsets(IndexVector columns, IndexVector rows) const {
        return columns * hn::Set(indices, ahead) + rows * hn::Set(indices, aside);
    }
    /// Not with a gather, whose microcode is slower and waits for one cache miss after another.
    HWY_INLINE IndexVector read(IndexVector at, int further = 0) const {
        alignas(32) std::array<std::int32_t, float_lanes> values;
        hn::Store(at, indices, values.data());
        for (std::int32_t& value : values) value = (first + further)[value];
        return hn::Load(indices, values.data());
    }
};

/// Where a beam is below the highest code under it: of cells, or of patches. Rows beyond the tile count as
/// its nearest.
template <int Log2>
HWY_INLINE unsigned scan_tops(const Columns& table, const Beam& beam, int column, int tile_row) {
    constexpr int size = 1 << Log2;
    constexpr bool is_cells = Log2 == 0;
    constexpr float per_row = 0x1p-32F / size;
    const int after = column - beam.first_column;
    const std::int64_t tile_start = std::int64_t{tile_row} << (beam.rows.bits + tile_log2);
    const float code = static_cast<float>(beam.codes.least(after, size)) * 0x1p-16F;
    const float climb = static_cast<float>(beam.codes.low_slope) * (0x1p-16F * size);

    unsigned mask = 0;
    for (int at = 0; at < 8; at += float_lanes) {
        const IndexVector columns = hn::Load(indices, &column_numbers[at]);
        const FloatVector run = hn::ConvertTo(floats, columns);
        const auto rows_of = [&](std::int64_t start, std::int64_t slope, float slack) HWY_ATTR {
            const FloatVector rows =
                hn::MulAdd(run, all_floats(static_cast<float>(slope) * 0x1p-32F),
                           all_floats(static_cast<float>(start - tile_start) * per_row + slack));
            return hn::ConvertTo(
                indices, hn::Min(hn::Max(rows, all_floats(0)), all_floats(shader::tile_cells / size - 1)));
        };
        IndexVector here =
            table.offsets(columns, rows_of(beam.rows.least(after, size), beam.rows.low_slope, -row_slack));
        const IndexVector next_row = hn::Set(indices, table.aside);
        IndexVector last =
            table.offsets(columns, rows_of(beam.rows.most(after, size), beam.rows.high_slope, row_slack));
        if (is_cells) last = last + next_row;

        const auto top_at = [&](IndexVector offsets) HWY_ATTR {
            return is_cells ? hn::Max(table.read(offsets), table.read(offsets, table.ahead))
                            : table.read(offsets);
        };
        IndexVector top = hn::Max(top_at(here), top_at(last));
        for (here = here + next_row; !hn::AllFalse(indices, here < last); here = here + next_row)
            top = hn::Max(top, top_at(hn::Min(here, last)));
        const float slack = relative_code_slack * (std::abs(code) + 8 * std::abs(climb));
        const FloatVector lowest = hn::MulAdd(run, all_floats(climb), all_floats(code - slack));
        mask |= bits_of(floats, lowest <= hn::ConvertTo(floats, top)) << at;
    }
    return mask;
}

}  // namespace talus::query::HWY_NAMESPACE
