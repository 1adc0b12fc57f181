// Finds, in order, the columns of level 0 in which a beam may meet the surface.

namespace talus::query::HWY_NAMESPACE {

enum class RowOrder : std::uint8_t { rising, falling };

/// It tests a **strip** of 64 columns, then its 8 columns of patches, then the 8 columns of cells in each of
/// those. Each eight give a mask with no branch and no test that waits for another, so their reads overlap.
class March {
public:
    March(Ground& ground, Heading heading, const Beam& beam)
        : ground_(ground),
          heading_(heading),
          last_row_(ground.space().cells[heading.is_along_z ? 0 : 1] - 1),
          beam_(beam),
          strip_((beam.first_column & -strip_columns) - strip_columns) {}

    const Beam& beam() const { return beam_; }
    /// To one that lies within the present one.
    void narrow(const Beam& beam) { beam_ = beam; }
    /// If so it ended early, and the rays must be cast another way.
    bool lacks_tile() const { return lacks_tile_; }

    /// The first of the next eight columns whose patches the beam may meet.
    std::optional<int> next_patches() {
        while (patches_ == 0) {
            strip_ += strip_columns;
            if (strip_ > beam_.last_column || lacks_tile_) return std::nullopt;
            patches_ = scan_strip() & columns_in_beam<patch_log2>(strip_);
        }
        const int column = strip_ + std::countr_zero(patches_) * shader::patch_cells;
        patches_ &= patches_ - 1;
        return column <= beam_.last_column && !lacks_tile_ ? std::optional(column) : std::nullopt;
    }

    /// A bit for each of those columns in which it may meet a cell.
    unsigned scan_cells(int column) {
        const glm::ivec2 rows = rows_on_map(column, shader::patch_cells);
        unsigned mask = 0;
        for (int tile_row = rows.x >> tile_log2; tile_row <= rows.y >> tile_log2; ++tile_row)
            if (const HeldTiles::Entry* entry = tile_in_reach(column, shader::patch_cells, tile_row))
                mask |= scan_tops<0>(Columns::of_samples(*entry->tile, heading_, column), beam_, column,
                                     tile_row);
        return mask & columns_in_beam<0>(column);
    }

    /// Sends for the samples that `scan_ray` will read next, if the strip has more.
    HWY_INLINE void prefetch_next() const {
        if (patches_ == 0) return;
        const int column = strip_ + std::countr_zero(patches_) * shader::patch_cells + 4;
        const glm::ivec2 middle =
            heading_.place(column, std::clamp(beam_.rows_over(column, 0).x, 0, last_row_));
        const HeldTiles::Entry* entry = ground_.tiles().held(middle >> tile_log2);
        if (!entry) return;
        const std::int32_t* centre = north_west_sample(*entry->tile, middle);
        const int drift = static_cast<int>(std::abs(beam_.rows.low_slope) * 3 >> beam_.rows.bits);
        const int reach = heading_.is_along_z ? 4 : drift + 1;
        for (int z = -reach; z <= std::min(reach + 1, 4); ++z) {
            hwy::Prefetch(centre + z * shader::tile_samples - 4);
            hwy::Prefetch(centre + z * shader::tile_samples + 4);
        }
    }

    /// The same but far tighter, for a beam of one ray. The borders of one tile hold all eight columns.
    unsigned scan_ray(int column, const Line& rows, const Line& codes, double first_progress) {
        const int after = column - beam_.first_column;
        const int tile_row =
            static_cast<int>(std::clamp<double>(rows.at(after + 4), 0, last_row_)) >> tile_log2;
        const HeldTiles::Entry* entry = ground_.finest_tile(heading_.place(column >> tile_log2, tile_row));
        if (!entry) {
            lacks_tile_ = true;
            return 0;
        }
        const Line own_rows{rows.at(after) - tile_row * shader::tile_cells, rows.slope};
        return scan_crossings(Columns::of_samples(*entry->tile, heading_, column), own_rows,
                              {codes.at(after), codes.slope}, first_progress - column, beam_.slack_codes) &
               columns_in_beam<0>(column);
    }

    /// Calls `visit(place, corner codes)` for the cells of a column that the beam may meet.
    template <class Visit>
    void for_cells(int column, RowOrder order, const Visit& visit) {
        const glm::ivec2 rows = rows_on_map(column, 1);
        for (int i = 0; i <= rows.y - rows.x; ++i) {
            const int row = order == RowOrder::falling ? rows.y - i : rows.x + i;
            const HeldTiles::Entry* entry = tile_in_reach(column, 1, row >> tile_log2);
            const glm::ivec2 place = heading_.place(column, row);
            if (!entry || entry->is_hole(place)) continue;
            const glm::ivec4 codes = corner_codes(*entry->tile, place);
            const int low = std::min({codes[0], codes[1], codes[2], codes[3]});
            const int high = std::max({codes[0], codes[1], codes[2], codes[3]});
            if (beam_.overlaps(column, 1, low, high)) visit(place, codes);
        }
    }

private:
    static constexpr int strip_log2 = 6;
    static constexpr int strip_columns = 1 << strip_log2;

    glm::ivec2 rows_on_map(int column, int count) const {
        const glm::ivec2 rows = beam_.rows_over(column, count);
        return {std::max(rows.x, 0), std::min(rows.y, last_row_)};
    }

    template <int Log2>
    unsigned columns_in_beam(int column) const {
        const int first = std::clamp((beam_.first_column - column) >> Log2, 0, 8);
        const int end = std::clamp(((beam_.last_column - column) >> Log2) + 1, 0, 8);
        return ~0U << first & ~(~0U << end);
    }

    /// Null if the beam clears it, so that it need not be read.
    const HeldTiles::Entry* tile_in_reach(int column, int count, int tile_row) {
        const glm::ivec2 position = heading_.place(column >> tile_log2, tile_row);
        if (const HeldTiles::Entry* entry = ground_.tiles().held(position)) [[likely]]
            return entry;
        const TileSummary& summary = ground_.world().data().summary({0, position});
        if (!beam_.overlaps(column, count, summary.low, summary.high)) return nullptr;
        const HeldTiles::Entry* entry = ground_.finest_tile(position);
        if (!entry) lacks_tile_ = true;
        return entry;
    }

    unsigned scan_strip() {
        const glm::ivec2 rows = rows_on_map(strip_, strip_columns) >> strip_log2;
        constexpr int strips_log2 = tile_log2 - strip_log2;
        unsigned mask = 0;
        for (int row = rows.x, scanned = -1; row <= rows.y; ++row) {
            const int tile_row = row >> strips_log2;
            const HeldTiles::Entry* entry =
                tile_row == scanned ? nullptr : tile_in_reach(strip_, strip_columns, tile_row);
            if (!entry) continue;
            const glm::ivec2 in_tile = heading_.place(strip_ >> strip_log2, row) & ((1 << strips_log2) - 1);
            const shader::PatchRecord& block =
                entry->tile->block(in_tile << (strip_log2 - patch_log2), strip_log2 - patch_log2);
            if (!beam_.overlaps(strip_, strip_columns, block.low, block.high)) continue;
            mask |= scan_tops<patch_log2>(
                Columns::of_patches(ground_.tiles().patch_tops(*entry), heading_, strip_), beam_, strip_,
                tile_row);
            scanned = tile_row;
        }
        return mask;
    }

    Ground& ground_;
    Heading heading_;
    int last_row_;
    Beam beam_;
    int strip_;
    unsigned patches_ = 0;  // Those of the strip that are still to come.
    bool lacks_tile_ = false;
};

}  // namespace talus::query::HWY_NAMESPACE
