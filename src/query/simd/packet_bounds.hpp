// The beam that holds some rays of a packet.

namespace talus::query::HWY_NAMESPACE {

/// The least and the greatest of the values that it is shown.
struct Extremes {
    Vector least;
    Vector most;

    static HWY_INLINE Extremes none() { return {all(INFINITY), all(-INFINITY)}; }
    /// Only the lanes count that have a bit.
    HWY_INLINE void add(unsigned bits, Vector low, Vector high) {
        if (bits != all_lanes) [[unlikely]] {
            low = hn::IfThenElse(lanes_in(bits, 0), low, least);
            high = hn::IfThenElse(lanes_in(bits, 0), high, most);
        }
        least = hn::Min(least, low);
        most = hn::Max(most, high);
    }
    HWY_INLINE void add(unsigned bits, Vector values) { add(bits, values, values); }
    HWY_INLINE glm::dvec2 range() const {
        return {hn::GetLane(hn::MinOfLanes(doubles, least)), hn::GetLane(hn::MaxOfLanes(doubles, most))};
    }
};

struct Bounds {
    RaySet open = 0;            ///< Those that have not ended before the column.
    std::optional<Beam> beam;   ///< It holds them. Nothing if they do not all keep to the heading.
    double first_progress = 0;  ///< None starts before this.
};

inline Bounds bounds_of(const Packet& packet, Bundle bundle, RaySet open, Heading heading, int from_column) {
    if (open == 0) return {};
    const GridSpace& space = packet.space();
    const Vector sign = all(heading.sign());
    const Vector least_end = all(from_column - 2 * space.margin);
    Extremes progress = Extremes::none();
    for (int at = bundle.first; at < bundle.end; at += lanes) {
        packet.next().send_for(3, at);
        const Vector speed = packet.step(heading.ahead(), at) * sign;
        if ((bits_of(doubles, speed < all(0)) & bits_in(open, at)) != 0) return {open};
        const Vector start = packet.first_progress(at, heading);
        const Vector end = hn::MulAdd(speed, packet.length_m(at), start);
        if (const unsigned ended = bits_of(doubles, end < least_end)) open &= ~(RaySet{ended} << at);
        progress.add(bits_in(open, at), start, end);
    }
    if (open == 0) return {};
    const glm::dvec2 span = progress.range();
    glm::ivec2 columns = columns_between(space, heading, span.x, span.y);
    columns.x = std::max(columns.x, from_column);
    if (columns.x > columns.y) return {};

    Extremes row = Extremes::none();
    Extremes drift = Extremes::none();
    Extremes code = Extremes::none();
    Extremes climb = Extremes::none();
    for_vectors(open, [&](int at) HWY_ATTR {
        const Packet::Lines rows = packet.lines(heading.aside(), at, heading, all(columns.x));
        const Packet::Lines codes = packet.lines(1, at, heading, all(columns.x));
        row.add(bits_in(open, at), rows.start);
        drift.add(bits_in(open, at), rows.slope);
        code.add(bits_in(open, at), codes.start);
        climb.add(bits_in(open, at), codes.slope);
    });
    const Spread rows{row.range(), drift.range()};
    const Spread codes{code.range(), climb.range()};
    if (rows.steepest() > Beam::most_rows_a_column || codes.steepest() > Beam::most_codes_a_column)
        return {open};
    return {open, Beam(space, columns.x, columns.y, rows, codes), span.x};
}

}  // namespace talus::query::HWY_NAMESPACE
