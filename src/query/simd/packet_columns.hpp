// Takes each ray of a packet through the cells of a column of its own.

namespace talus::query::HWY_NAMESPACE {

/// All the rays try their first rows together, and those that go on then try their next.
class ColumnWalk {
public:
    ColumnWalk(const Packet& packet, RaySet rays, Heading heading, const Block& columns)
        : heading_(heading), rays_(rays) {
        const GridSpace& space = packet.space();
        for_vectors(rays, [&](int at) HWY_ATTR {
            const Mask counts = lanes_in(rays, at);
            const Vector column = hn::IfThenElseZero(counts, columns.load(at));
            const Packet::Lines rows = packet.lines(heading.aside(), at, heading, column);
            const Vector slack = hn::CopySign(all(Beam::row_margins * space.margin), rows.slope);
            const auto store_on_map = [&](Vector row, IntegerBlock& block) HWY_ATTR {
                store(hn::Min(hn::Max(hn::IfThenElseZero(counts, row), all(0)),
                              all(space.cells[heading.aside() / 2] - 1)),
                      at, block);
            };
            store_on_map(rows.start - slack, places_[heading.aside() / 2]);
            store_on_map(rows.start + rows.slope + slack, last_rows_);
            store(heading.flip == 0 ? column : all(-1) - column, at, places_[heading.ahead() / 2]);
        });
    }

    /// False if a tile is lacking.
    bool find(Ground& ground, Meetings& meetings) {
        for (RaySet left = rays_; left != 0; left = step_aside(left & ~meetings.met())) {
            const std::optional<RaySet> solid = read_corners(ground, left);
            if (!solid) return false;
            meetings.try_cells(*solid, [&](int at) HWY_ATTR {
                return PlacedCells{load(places_[0], at), load(places_[1], at),
                                   CellLanes::from_corners(load(corners_[0], at), load(corners_[1], at),
                                                           load(corners_[2], at), load(corners_[3], at))};
            });
        }
        return true;
    }

private:
    static HWY_INLINE Vector load(const IntegerBlock& block, int at) {
        return hn::PromoteTo(doubles, hn::LoadU(Integers(), &block[at]));
    }
    static HWY_INLINE void store(Vector values, int at, IntegerBlock& block) {
        hn::StoreU(hn::DemoteTo(Integers(), values), Integers(), &block[at]);
    }

    /// Returns those that are not over holes. Nothing if a tile is lacking.
    std::optional<RaySet> read_corners(Ground& ground, RaySet rays) {
        const HeldTiles::Entry* entry = nullptr;
        glm::ivec2 tile(-1);
        for (RaySet left = rays; left != 0; left &= left - 1) {
            const int i = std::countr_zero(left);
            const glm::ivec2 place(places_[0][i], places_[1][i]);
            if ((place >> tile_log2) != tile) {
                tile = place >> tile_log2;
                entry = ground.finest_tile(tile);
                if (!entry) return std::nullopt;
            }
            if (entry->is_hole(place)) rays &= ~(RaySet{1} << i);
            const glm::ivec4 codes = corner_codes(*entry->tile, place);
            for (int corner = 0; corner < 4; ++corner) corners_[corner][i] = codes[corner];
        }
        return rays;
    }

    /// Returns those that had another row.
    RaySet step_aside(RaySet rays) {
        IntegerBlock& rows = places_[heading_.aside() / 2];
        for_each_ray(rays, [&](int i) {
            rays &= ~(RaySet{rows[i] == last_rows_[i]} << i);
            rows[i] += std::clamp(last_rows_[i] - rows[i], -1, 1);
        });
        return rays;
    }

    Heading heading_;
    RaySet rays_;
    std::array<IntegerBlock, 2> places_;
    IntegerBlock last_rows_;
    std::array<IntegerBlock, 4> corners_{};
};

}  // namespace talus::query::HWY_NAMESPACE
