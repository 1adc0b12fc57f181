// One ray, in the quickest way that suits it.

namespace talus::query::HWY_NAMESPACE {

/// A ray that runs less than this far along both axes just tries the cells under it.
constexpr double short_run_cells = 2;

/// The nearest of the meetings with some cells of level 0.
class NearestMeeting {
public:
    NearestMeeting(Ground& ground, const GridRay& ray) : ground_(ground), ray_(ray) {}

    void try_cell(glm::ivec2 place, glm::ivec4 codes) {
        const std::optional<Meeting> meeting =
            ground_.displaces() ? descend(ground_, ray_, {0, place})
                                : meet(ray_, Cell::of_level_0(place, codes), ground_.space());
        if (meeting && meeting->along_m < nearest_.along_m) nearest_ = *meeting;
    }

    bool is_found() const { return nearest_.along_m < INFINITY; }
    RayHit hit() const { return is_found() ? ray_.hit(nearest_, ground_.space()) : RayHit{}; }

private:
    Ground& ground_;
    const GridRay& ray_;
    Meeting nearest_{INFINITY, {0, 0}, false};
};

/// Both return false if a tile is lacking.
inline bool try_cells_under(Ground& ground, glm::dvec3 from, glm::dvec3 to, NearestMeeting& nearest) {
    const GridSpace& space = ground.space();
    const auto cells_along = [&](Heading heading) {
        const auto [low, high] = std::minmax(from[heading.ahead()], to[heading.ahead()]);
        return columns_between(space, heading, low, high);
    };
    const glm::ivec2 columns = cells_along({false, 0});
    const glm::ivec2 rows = cells_along({true, 0});
    for (int z = rows.x; z <= rows.y; ++z) {
        for (int x = columns.x; x <= columns.y; ++x) {
            const HeldTiles::Entry* entry = ground.finest_tile({x >> tile_log2, z >> tile_log2});
            if (!entry) return false;
            if (!entry->is_hole({x, z})) nearest.try_cell({x, z}, corner_codes(*entry->tile, {x, z}));
        }
    }
    return true;
}

inline bool march_along(Ground& ground, const GridRay& ray, glm::dvec3 from, glm::dvec3 to,
                        NearestMeeting& nearest) {
    const Heading heading = Heading::of(ray.step.x, ray.step.z);
    const double progress = heading.sign() * from[heading.ahead()];
    const glm::ivec2 columns =
        columns_between(ground.space(), heading, progress, heading.sign() * to[heading.ahead()]);
    const auto line_of = [&](int axis) {
        const double slope = ray.step[axis] * std::abs(ray.inverse[heading.ahead()]);
        return Line{from[axis] + slope * (columns.x - progress), slope};
    };
    const Line rows = line_of(heading.aside());
    const Line codes = line_of(1);
    if (std::abs(codes.slope) > Beam::most_codes_a_column) return false;

    March march(ground, heading,
                Beam(ground.space(), columns.x, columns.y, Spread::of(rows), Spread::of(codes)));
    while (const std::optional<int> first = march.next_patches()) {
        march.prefetch_next();
        for (unsigned mask = march.scan_ray(*first, rows, codes, progress); mask != 0; mask &= mask - 1) {
            march.for_cells(*first + std::countr_zero(mask), RowOrder::rising,
                            [&](glm::ivec2 place, glm::ivec4 corners) { nearest.try_cell(place, corners); });
            if (nearest.is_found()) return !march.lacks_tile();
        }
    }
    return !march.lacks_tile();
}

/// It is known to meet nothing in its first `clear_m`.
inline RayHit cast_from(Ground& ground, const GridRay& ray, double clear_m) {
    const glm::dvec3 from = ray.at(clear_m);
    const glm::dvec3 to = ray.at(ray.length_m);
    const bool is_short = std::max(std::abs(to.x - from.x), std::abs(to.z - from.z)) < short_run_cells;
    NearestMeeting nearest(ground, ray);
    const bool is_done = ground.attempt([&]() HWY_ATTR {
        return is_short ? try_cells_under(ground, from, to, nearest)
                        : march_along(ground, ray, from, to, nearest);
    });
    return is_done ? nearest.hit() : cast_by_descent(ground, ray);
}

inline RayHit cast_ray(Ground& ground, const Ray& ray) {
    prefetch_cell(ground.tiles(), ground.space().from_host(ray.origin_m));
    const std::optional<GridRay> own = GridRay::from(ray, ground.space());
    RayHit hit = own ? cast_from(ground, *own, 0) : RayHit{};
    if (hit.outcome == Outcome::miss) hit.is_invalid = !is_valid(ray);
    return hit;
}

}  // namespace talus::query::HWY_NAMESPACE
