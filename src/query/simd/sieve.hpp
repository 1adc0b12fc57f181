// Finds which rays of a bundle may cross the surface in a column. The samples under the bundle are read once,
// and each ray picks its own from registers.

namespace talus::query::HWY_NAMESPACE {

class Sieve {
public:
    /// The most samples across a beam.
    static constexpr int window = 34;

    /// For the eight columns from `first_column` on. The beam holds the `open` rays.
    Sieve(const Packet& packet, Bundle bundle, RaySet open, Heading heading, const Beam& beam,
          int first_column)
        : bundle_(bundle),
          heading_(heading),
          beam_(beam),
          first_column_(first_column),
          base_row_(beam.rows_over(first_column, 0).x),
          base_code_(static_cast<std::int32_t>(std::clamp<std::int64_t>(
              beam.codes.least(first_column - beam.first_column, 0) >> beam.codes.bits, -max_code,
              max_code))) {
        for (int at = bundle.first; at < bundle.end; at += lanes) {
            const Mask counts = lanes_in(open, at);
            const auto store = [&](Vector values, FloatBlock& block) HWY_ATTR {
                const hn::Rebind<float, Doubles> narrow;
                hn::StoreU(hn::DemoteTo(narrow, hn::IfThenElseZero(counts, values)), narrow, &block[at]);
            };
            const Packet::Lines rows = packet.lines(heading.aside(), at, heading, all(first_column));
            const Packet::Lines codes = packet.lines(1, at, heading, all(first_column));
            store(rows.start - all(base_row_), row_);
            store(rows.slope, drift_);
            store(codes.start - all(base_code_), code_);
            store(codes.slope, climb_);
            store(packet.first_progress(at, heading) - all(first_column), lead_in_);
        }
    }

    /// Those among `open`. Nothing if a tile is lacking.
    std::optional<RaySet> crossings(Ground& ground, int column, RaySet open) {
        const glm::ivec2 rows = beam_.rows_over(column, 1);
        count_ = std::max(rows.y - rows.x + 2, 3);
        if (!read_window(ground, column, rows.x)) return std::nullopt;

        const Wide run = hn::Set(wide, static_cast<float>(column - first_column_));
        RaySet found = 0;
        for (int at = bundle_.first; at < bundle_.end; at += wide_lanes) {
            const auto load = [&](const FloatBlock& block) HWY_ATTR { return hn::LoadU(wide, &block[at]); };
            const Wide climb = load(climb_);
            const Wide code = hn::MulAdd(run, climb, load(code_));
            const Wide slack = noise_of_climb(load(code_), climb) + like(run, beam_.slack_codes);
            const unsigned low = bits_of(wide, hn::Min(code, code + climb) - slack <= like(run, top_));
            if ((open >> at & low) == 0) continue;

            const Wide drift = load(drift_);
            const Wide row = hn::MulAdd(run, drift, load(row_)) - like(run, rows.x - base_row_);
            const Passage<Wide> rays{row, drift, code, climb, load(lead_in_) - run, slack};
            const Wide first = hn::Min(hn::Max(rays.first_row(), like(run, 0)), like(run, count_ - 3));
            found |= RaySet{rays.may_cross(first, profile(0, first), profile(1, first))} << at;
        }
        return found & open;
    }

private:
    using WideFloats = hn::CappedTag<float, Packet::least_bundle>;
    using Wide = hn::Vec<WideFloats>;
    using FloatBlock = std::array<float, block_size>;
    static constexpr WideFloats wide{};
    static constexpr int wide_lanes = static_cast<int>(hn::MaxLanes(wide));

    /// Rows off the map repeat its edge.
    bool read_window(Ground& ground, int column, int first_row) {
        const int last_row = ground.space().cells[heading_.aside() / 2] - 1;
        int top = std::numeric_limits<int>::min();
        for (int i = 0; i < count_;) {
            const int tile_row = std::clamp(first_row + i, 0, last_row) >> tile_log2;
            const HeldTiles::Entry* entry = ground.finest_tile(heading_.place(column >> tile_log2, tile_row));
            if (!entry) return false;
            const Columns samples = Columns::of_samples(*entry->tile, heading_, column);
            const int first_own = first_row - tile_row * shader::tile_cells;
            const int end = tile_row == last_row >> tile_log2
                                ? count_
                                : std::min(count_, shader::tile_cells + 1 - first_own);
            for (; i < end; ++i) {
                const std::int32_t* before =
                    samples.first + std::clamp(first_own + i, 0, shader::tile_cells) * samples.aside;
                sides_[0][i] = static_cast<float>(before[0] - base_code_);
                sides_[1][i] = static_cast<float>(before[samples.ahead] - base_code_);
                top = std::max({top, before[0], before[samples.ahead]});
            }
        }
        top_ = top - base_code_;
        return true;
    }

    HWY_INLINE Wide pick(const float* codes, Wide rows) const {
        const hn::RebindToSigned<WideFloats> whole;
        const auto places = hn::ConvertTo(whole, rows);
        if constexpr (wide_lanes < 8) return hn::GatherIndex(wide, codes, places);
        const auto order = hn::IndicesFromVec(wide, hn::And(places, hn::Set(whole, wide_lanes - 1)));
        Wide picked = hn::TableLookupLanes(hn::LoadU(wide, codes), order);
        for (int part = wide_lanes; part < count_ - 2; part += wide_lanes)
            picked = hn::IfThenElse(rows < like(rows, part), picked,
                                    hn::TableLookupLanes(hn::LoadU(wide, codes + part), order));
        return picked;
    }

    HWY_INLINE Profile<Wide> profile(int side, Wide first_row) const {
        const float* codes = sides_[side].data();
        return {pick(codes, first_row), pick(codes + 1, first_row), pick(codes + 2, first_row)};
    }

    Bundle bundle_;
    Heading heading_;
    const Beam& beam_;
    int first_column_;
    int base_row_;  // Rows and codes are taken from these, which keeps them small.
    std::int32_t base_code_;
    FloatBlock row_, drift_, code_, climb_, lead_in_;

    std::array<std::array<float, window>, 2> sides_{};  // The samples before the column, and behind it.
    int count_ = 0;
    std::int32_t top_ = 0;
};

}  // namespace talus::query::HWY_NAMESPACE
