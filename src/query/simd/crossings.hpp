// Whether rays may cross the surface within a column. A lane is a column of one ray, or a ray of a bundle.
// Like the scans, it may name one too many but never one too few.

namespace talus::query::HWY_NAMESPACE {

/// The surface along one side of a column, over two rows.
template <class V>
struct Profile {
    V middle, first_slope, second_slope;

    HWY_INLINE Profile(V first_code, V middle_code, V last_code)
        : middle(middle_code), first_slope(middle_code - first_code), second_slope(last_code - middle_code) {}

    /// Rows run from -1 to 1.
    HWY_INLINE V slope_at(V row) const {
        return hn::IfThenElse(row < like(row, 0), first_slope, second_slope);
    }
    HWY_INLINE V at(V row) const { return hn::MulAdd(slope_at(row), row, middle); }
    HWY_INLINE V noise() const {
        return hn::MulAdd(hn::Abs(first_slope) + hn::Abs(second_slope), like(middle, row_slack),
                          hn::Abs(middle) * like(middle, relative_code_slack));
    }
};

/// A ray as it enters a column. It drifts aside by at most a row within it.
template <class V>
struct Passage {
    V row, drift, code, climb;
    V lead_in;  ///< How many columns later its origin lies.
    V slack_codes;

    /// The first of the two rows that hold it.
    HWY_INLINE V first_row() const { return hn::Floor(hn::Min(row, row + drift)); }

    /// Its height above the surface is two parabolas, which join where it changes rows. Each lies within the
    /// hull of its Bezier points.
    HWY_INLINE unsigned may_cross(V first, const Profile<V>& before, const Profile<V>& behind) const {
        const V one = like(row, 1);
        const V entry = row - first - one;
        const V start = hn::Min(hn::Max(lead_in, like(row, 0)), one);
        const V per_drift = hn::CopySign(one / (hn::Abs(drift) + like(row, 1e-9)), drift);
        const V join = hn::Min(hn::Max(hn::Neg(entry) * per_drift, start), one);
        const auto above = [&](V fraction) HWY_ATTR {
            const V there = hn::MulAdd(fraction, drift, entry);
            return hn::MulAdd(fraction, climb - behind.at(there) + before.at(there), code - before.at(there));
        };
        const V at_start = above(start);
        const V at_join = above(join);
        const V at_exit = code + climb - behind.at(entry + drift);

        const auto control = [&](V from, V to, V ends) HWY_ATTR {
            const V side = hn::MulAdd(from + to, drift, entry + entry);
            const V twist = behind.slope_at(side) - before.slope_at(side);
            return like(row, 0.5) * hn::MulAdd(twist, drift * (to - from) * (to - from), ends);
        };
        const V early = control(start, join, at_start + at_join);
        const V late = control(join, one, at_join + at_exit);
        const V least = hn::Min(hn::Min(hn::Min(at_start, at_exit), at_join), hn::Min(early, late));
        const V most = hn::Max(hn::Max(hn::Max(at_start, at_exit), at_join), hn::Max(early, late));
        const V slack = before.noise() + behind.noise() + slack_codes;
        return bits_of(hn::DFromV<V>(), hn::Max(least, hn::Neg(most)) <= slack);
    }
};

/// What rounding can do to a ray's code over eight columns.
template <class V>
HWY_INLINE V noise_of_climb(V code, V climb) {
    return hn::MulAdd(hn::Abs(climb), like(code, 8), hn::Abs(code)) * like(code, relative_code_slack);
}

/// One ray over eight columns of a tile, with rows counted in that tile.
HWY_INLINE unsigned scan_crossings(const Columns& samples, const Line& rows, const Line& codes,
                                   double lead_in, double slack_codes) {
    // Codes are taken from the ray's own, which keeps them small.
    const auto base = static_cast<std::int32_t>(std::clamp<double>(codes.start, -max_code, max_code));
    const FloatVector code = all_floats(codes.start - base);
    const FloatVector climb = all_floats(codes.slope);
    const FloatVector drift = all_floats(rows.slope);
    unsigned mask = 0;
    for (int at = 0; at < 8; at += float_lanes) {
        const IndexVector columns = hn::Load(indices, &column_numbers[at]);
        const FloatVector run = hn::ConvertTo(floats, columns);
        const Passage<FloatVector> ray{hn::MulAdd(run, drift, all_floats(rows.start)),
                                       drift,
                                       hn::MulAdd(run, climb, code),
                                       climb,
                                       all_floats(lead_in) - run,
                                       noise_of_climb(code, climb) + all_floats(slack_codes)};
        const FloatVector first = hn::Min(hn::Max(ray.first_row(), all_floats(-shader::tile_border)),
                                          all_floats(shader::tile_cells + shader::tile_border - 2));
        const IndexVector offsets = samples.offsets(columns, hn::ConvertTo(indices, first));
        const auto read = [&](int side, int row) HWY_ATTR {
            return hn::ConvertTo(floats, samples.read(offsets, side * samples.ahead + row * samples.aside) -
                                             hn::Set(indices, base));
        };
        mask |=
            ray.may_cross(first, {read(0, 0), read(0, 1), read(0, 2)}, {read(1, 0), read(1, 1), read(1, 2)})
            << at;
    }
    return mask;
}

}  // namespace talus::query::HWY_NAMESPACE
