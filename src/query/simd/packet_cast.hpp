// Rays that run side by side share a march. Their bundle is halved as they spread, until each goes on alone.

namespace talus::query::HWY_NAMESPACE {

class PacketCast {
public:
    /// It casts a block from the front of the spans.
    PacketCast(Ground& ground, std::span<const Ray> rays, std::span<RayHit> results)
        : packet_(ground.space(), rays, {rays, results}),
          meetings_(packet_),
          ground_(ground),
          rays_(rays),
          results_(results) {}

    void run() {
        const Bundle whole = packet_.whole();
        std::ranges::fill(columns_, outset);
        if (ground_.displaces() || !ground_.attempt([&] { return start(whole); })) {
            alone_ = packet_.in_box();
            std::ranges::fill(columns_, outset);
        }
        meetings_.write(results_);
        if ((alone_ | packet_.odd()) != 0) cast_the_rest();
    }

private:
    /// Before any column.
    static constexpr int outset = -max_side_samples;
    /// In rows, with room for its drift and for rounding at both sides.
    static constexpr double widest_beam = Sieve::window - 5;
    static constexpr double thin_beam_cells = 0.25;

    /// These return false if a tile is lacking.
    bool start(Bundle bundle) {
        const RaySet open = packet_.in_box() & bundle.rays();
        if (open == 0) return true;
        const glm::dvec3 step = packet_.ray(std::countr_zero(open)).step;
        const Heading heading = Heading::of(step.x, step.z);
        const Bounds bounds = bounds_of(packet_, bundle, open, heading, outset);
        // Beyond this, even its smallest parts would be too wide.
        const double hopeless = widest_beam * (bundle.end - bundle.first) / Packet::least_bundle;
        const bool is_hopeless = bounds.beam && bounds.beam->width_at(bounds.beam->first_column) > hopeless;
        if (bounds.beam && !is_hopeless) return follow(bundle, heading, bounds) && settle(bundle, heading);
        if (!is_hopeless && can_split(bundle)) return start(halves(bundle)[0]) && start(halves(bundle)[1]);
        alone_ |= open;
        return true;
    }

    /// Finds where each ray meets the surface, or else the first column in which it may.
    bool follow(Bundle bundle, Heading heading, Bounds bounds) {
        if (!bounds.beam) return true;
        March march(ground_, heading, *bounds.beam);
        while (const std::optional<int> first = march.next_patches()) {
            const int next = *first + shader::patch_cells;
            if (march.beam().width_at(next) > widest_beam)
                return split(bundle, bounds.open, heading, std::max(*first, march.beam().first_column));
            const std::optional<RaySet> left = is_thin(march.beam(), next)
                                                   ? meet_together(march, bounds, heading, *first)
                                                   : sift(march, bundle, bounds.open, heading, *first);
            if (!left) return false;
            if (*left == bounds.open) continue;
            // The lowest rays end first, and would keep the beam under the ground.
            bounds = bounds_of(packet_, bundle, *left, heading, next);
            if (!bounds.beam) break;
            march.narrow(*bounds.beam);
        }
        return !march.lacks_tile();
    }

    /// If so, its rays cross much the same cells in the same order, and end in much the same.
    bool is_thin(const Beam& beam, int column) const {
        const GridSpace& space = packet_.space();
        const double height_cells = beam.height_at(column) * space.unit_m.y * space.per_m.x;
        return std::max(beam.width_at(column), height_cells) < thin_beam_cells &&
               (beam.rows.low_slope > 0 || beam.rows.high_slope < 0);
    }

    /// Tries all the rays on each cell of eight columns. Returns those that are still open.
    RaySet meet_together(March& march, const Bounds& bounds, Heading heading, int first) {
        const RowOrder order = march.beam().rows.low_slope > 0 ? RowOrder::rising : RowOrder::falling;
        RaySet open = bounds.open;
        for (unsigned mask = march.scan_cells(first); mask != 0 && open != 0; mask &= mask - 1) {
            const int column = first + std::countr_zero(mask);
            march.for_cells(column, order, [&](glm::ivec2 place, glm::ivec4 codes) HWY_ATTR {
                const Cell cell = Cell::of_level_0(place, codes);
                if (open == 0 ||
                    passes_over(march.beam(), heading, bounds.first_progress, column, cell, ground_.space()))
                    return;
                meetings_.try_cell(open, cell);
                open &= ~meetings_.met();
            });
        }
        return open;
    }

    /// Notes where each ray may cross the surface in eight columns. Returns those that are still open.
    std::optional<RaySet> sift(March& march, Bundle bundle, RaySet open, Heading heading, int first) {
        unsigned mask = march.scan_cells(first);
        if (mask == 0) return open;
        Sieve sieve(packet_, bundle, open, heading, march.beam(), first);
        for (; mask != 0 && open != 0; mask &= mask - 1) {
            const int column = first + std::countr_zero(mask);
            const std::optional<RaySet> found = sieve.crossings(ground_, column, open);
            if (!found) return std::nullopt;
            stop_at(column, bundle, *found);
            suspects_ |= *found;
            open &= ~*found;
        }
        return open;
    }

    /// Now and then a ray only came near, or found a hole. That one goes on alone.
    bool settle(Bundle bundle, Heading heading) {
        const RaySet suspects = suspects_ & bundle.rays();
        if (suspects != 0 && !ColumnWalk(packet_, suspects, heading, columns_).find(ground_, meetings_))
            return false;
        alone_ |= suspects & ~meetings_.met();
        std::ranges::fill(std::span(headings_).subspan(bundle.first / Packet::least_bundle,
                                                       (bundle.end - bundle.first) / Packet::least_bundle),
                          heading);
        return true;
    }

    static bool can_split(Bundle bundle) { return bundle.end - bundle.first > Packet::least_bundle; }
    static std::array<Bundle, 2> halves(Bundle bundle) {
        const int middle = (bundle.first + bundle.end) / 2 & -Packet::least_bundle;
        return {{{bundle.first, middle}, {middle, bundle.end}}};
    }

    bool split(Bundle bundle, RaySet open, Heading heading, int column) {
        if (can_split(bundle))
            return std::ranges::all_of(halves(bundle), [&](Bundle half) {
                return follow(half, heading, bounds_of(packet_, half, open & half.rays(), heading, column));
            });
        stop_at(column, bundle, open);
        alone_ |= open;
        return true;
    }

    HWY_INLINE void stop_at(int column, Bundle bundle, RaySet rays) {
        for (int at = bundle.first; rays != 0 && at < bundle.end; at += lanes)
            columns_.store_where(lanes_in(rays, at), at, all(column));
    }

    /// How far a ray came with its bundle.
    double clear_m(int i, const GridRay& ray) const {
        const Heading heading = headings_[i / Packet::least_bundle];
        const double passed = columns_[i] - heading.sign() * ray.origin[heading.ahead()];
        return std::clamp(passed * std::abs(ray.inverse[heading.ahead()]), 0.0, ray.length_m);
    }

    void cast_the_rest() {
        const RaySet given = Bundle{0, packet_.count()}.rays();
        RaySet unfetched = alone_ & given;
        const auto fetch_next = [&]() HWY_ATTR {
            if (unfetched == 0) return;
            prefetch_cell(ground_.tiles(), packet_.ray(std::countr_zero(unfetched)).origin);
            unfetched &= unfetched - 1;
        };
        // Short rays spend most of their time waiting for their samples, so those are sent for some rays
        // ahead.
        for (int ahead = 0; ahead < 4; ++ahead) fetch_next();
        for (RaySet left = (alone_ | packet_.odd()) & given; left != 0; left &= left - 1) {
            fetch_next();
            const int i = std::countr_zero(left);
            const GridRay ray = packet_.ray(i);
            results_[i] = (alone_ >> i & 1) != 0 ? cast_from(ground_, ray, clear_m(i, ray))
                                                 : cast_ray(ground_, rays_[i]);
        }
    }

    Packet packet_;
    Meetings meetings_;
    Block columns_;  // Each ray meets nothing before its own.
    std::array<Heading, block_size / Packet::least_bundle> headings_{};
    Ground& ground_;
    std::span<const Ray> rays_;
    std::span<RayHit> results_;
    RaySet suspects_ = 0;  // They may cross the surface in that column.
    RaySet alone_ = 0;
};

inline void cast_rays(Ground& ground, std::span<const Ray> rays, std::span<RayHit> results) {
    for (std::size_t first = 0; first < rays.size(); first += block_size)
        PacketCast(ground, rays.subspan(first), results.subspan(first)).run();
}

}  // namespace talus::query::HWY_NAMESPACE
