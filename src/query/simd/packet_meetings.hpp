// Where the rays of a packet meet their cells, in doubles.

namespace talus::query::HWY_NAMESPACE {

/// A cell of level 0 for each lane, and its place.
struct PlacedCells {
    Vector x, z;
    CellLanes cells;
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is only ever one, on the stack.
class Meetings {
public:
    explicit Meetings(const Packet& packet) : packet_(packet) {}

    RaySet met() const { return met_; }

    /// Tries some rays that have met nothing yet, each on its own cell of `cells_at(at)`.
    template <class CellsAt>
    HWY_INLINE void try_cells(RaySet rays, const CellsAt& cells_at) {
        RaySet over = 0;
        for_vectors(rays, [&](int at) HWY_ATTR { over |= RaySet{enter(at, cells_at(at))} << at; });
        over &= rays;
        RaySet found = 0;
        for_vectors(over, [&](int at) HWY_ATTR {
            fit(at, cells_at(at));
            found |= RaySet{reaches(at)} << at;
        });
        found &= over;
        for_vectors(found, [&](int at) HWY_ATTR { solve(found, at, cells_at(at)); });
        met_ |= found;
    }

    /// The same for one cell.
    void try_cell(RaySet rays, const Cell& cell) {
        try_cells(rays, [&](int) HWY_ATTR {
            return PlacedCells{all(cell.first.x),
                               all(cell.first.y),
                               {all(cell.code), all(cell.slope.x), all(cell.slope.y), all(cell.twist)}};
        });
    }

    /// A hit or a miss for each of the packet's rays.
    void write(std::span<RayHit> results);

private:
    /// The steps of `meet`, for one vector. This returns the lanes that pass over their cells.
    unsigned enter(int at, const PlacedCells& placed);
    void fit(int at, const PlacedCells& placed);
    /// The lanes whose parabolas reach the surface.
    unsigned reaches(int at) const;
    void solve(RaySet found, int at, const PlacedCells& placed);

    /// Each ray's height over the cell that it last tried.
    struct Parabolas {
        Block from_m, length_m, above, touching, opening, bend;
    };

    const Packet& packet_;
    Parabolas parabolas_;
    Block distances_m_;  // Within the box.
    std::array<Block, 2> slopes_;
    RaySet met_ = 0;
    RaySet from_below_ = 0;
};

HWY_INLINE unsigned Meetings::enter(int at, const PlacedCells& placed) {
    const Vector before = all(packet_.space().margin);
    const Vector behind = all(1 + packet_.space().margin);
    Vector from_m = all(0);
    Vector to_m = packet_.length_m(at);
    packet_.clip(0, at, placed.x - before, placed.x + behind, from_m, to_m);
    packet_.clip(2, at, placed.z - before, placed.z + behind, from_m, to_m);
    parabolas_.from_m.store(at, from_m);
    parabolas_.length_m.store(at, to_m - from_m);
    return bits_of(doubles, from_m <= to_m);
}

HWY_INLINE void Meetings::fit(int at, const PlacedCells& placed) {
    const CellLanes& cell = placed.cells;
    const Vector from_m = parabolas_.from_m.load(at);
    const Vector in_x = packet_.position(0, at, from_m) - placed.x;
    const Vector in_z = packet_.position(2, at, from_m) - placed.z;
    const Vector run_x = packet_.step(0, at);
    const Vector run_z = packet_.step(2, at);
    const Vector above = packet_.position(1, at, from_m) - cell.code_at(in_x, in_z);
    const Vector side = hn::And(above, all(-0.0));
    const Vector climb = hn::NegMulAdd(cell.slope_x_at(in_z), run_x,
                                       hn::NegMulAdd(cell.slope_z_at(in_x), run_z, packet_.step(1, at)));
    const Vector steepness = hn::Abs(cell.slope_x) + hn::Abs(cell.slope_z) + hn::Abs(cell.twist);
    const GridSpace& space = packet_.space();
    parabolas_.touching.store(at, hn::MulAdd(steepness, all(space.place_noise), all(space.code_noise)));
    parabolas_.above.store(at, above);
    parabolas_.opening.store(at, hn::Xor(side, climb));
    parabolas_.bend.store(at, hn::Xor(side, hn::Neg(cell.twist) * run_x * run_z));
}

HWY_INLINE unsigned Meetings::reaches(int at) const {
    const Vector zero = all(0);
    const Vector length_m = parabolas_.length_m.load(at);
    const Vector opening = parabolas_.opening.load(at);
    const Vector bend = parabolas_.bend.load(at);
    const Vector clearance = hn::Abs(parabolas_.above.load(at)) - parabolas_.touching.load(at);
    const Vector at_end = hn::MulAdd(hn::MulAdd(bend, length_m, opening), length_m, clearance);
    const Mask turns = hn::And(zero > opening, hn::MulAdd(bend + bend, length_m, opening) > zero);
    const Mask dips = hn::And(turns, opening * opening >= all(4) * bend * clearance);
    return bits_of(doubles, hn::Or(hn::Min(clearance, at_end) <= zero, dips));
}

HWY_INLINE void Meetings::solve(RaySet found, int at, const PlacedCells& placed) {
    const Vector above = parabolas_.above.load(at);
    const Vector touching = parabolas_.touching.load(at);
    const Vector gap = hn::Abs(above);
    const Vector opening = parabolas_.opening.load(at);
    const Vector bend = parabolas_.bend.load(at);
    const Vector length_m = parabolas_.length_m.load(at);
    const Vector sum =
        hn::Abs(opening) + hn::Sqrt(hn::Max(hn::NegMulAdd(all(4) * bend, gap, opening * opening), all(0)));
    const Mask closes = opening <= all(0);
    const Vector root = hn::IfThenElse(closes, gap + gap, sum) / hn::IfThenElse(closes, sum, all(-2) * bend);
    const Vector further_m =
        hn::IfThenZeroElse(gap <= touching, hn::IfThenElse(root < length_m, root, length_m));
    from_below_ |= RaySet{bits_of(doubles, above + touching < all(0))} << at & found;
    const Vector along_m = parabolas_.from_m.load(at) + further_m;

    // The blocks start with no values, so the first meeting in a vector fills all its lanes.
    const auto keep = [&](Block& block, Vector values) HWY_ATTR {
        if (bits_in(met_, at) == 0)
            block.store(at, values);
        else
            block.store_where(lanes_in(found, at), at, values);
    };
    keep(distances_m_, along_m);
    keep(slopes_[0], placed.cells.slope_x_at(packet_.position(2, at, along_m) - placed.z));
    keep(slopes_[1], placed.cells.slope_z_at(packet_.position(0, at, along_m) - placed.x));
}

inline void Meetings::write(std::span<RayHit> results) {
    const GridSpace& space = packet_.space();
    const RaySet given = Bundle{0, packet_.count()}.rays();
    std::array<Block, 3> points_m;
    std::array<Block, 3> normals;
    for_vectors(met_, [&](int at) HWY_ATTR {
        const Vector along_m = distances_m_.load(at);
        for (int axis = 0; axis < 3; ++axis)
            points_m[axis].store(at, hn::MulAdd(packet_.position(axis, at, along_m), all(space.unit_m[axis]),
                                                all(space.corner_m[axis])));
        store_normals(space, slopes_[0].load(at), slopes_[1].load(at), at, normals);
        distances_m_.store(at, packet_.skipped_m(at) + along_m);
    });
    for_each_ray(given & ~met_, [&](int i) { results[i] = {}; });
    for_each_ray(given & met_, [&](int i) {
        results[i] = {distances_m_[i], vector_of(points_m, i), vector_of(normals, i), Outcome::hit};
    });
    for_each_ray(given & from_below_, [&](int i) { results[i].is_from_below = true; });
}

}  // namespace talus::query::HWY_NAMESPACE
