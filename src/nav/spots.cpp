#include "nav/spots.hpp"

#include "core/failure.hpp"
#include "nav/plane.hpp"
#include "nav/solids.hpp"

namespace talus::nav {
namespace {

constexpr int max_storeys = 128;
/// Recast joins corners that are up to 2 levels apart.
constexpr int lowest_floor_level = 3;

/// What only the finding of spots needs to know of them. The later stages are quicker without it.
struct Room {
    HeightRange floor;
    double ceiling_m = INFINITY;
};

class SpotFinder {
public:
    SpotFinder(const Layout& layout, glm::ivec2 tile, TileStructures structures)
        : layout_(layout),
          agent_(layout.settings.agent),
          field_{structures.empty() ? layout.plain : layout.fine},
          corner_m_(layout.info.region.from_m + layout.place_m(tile, {0, 0}) -
                    field_.resolution.part_m * static_cast<double>(field_.resolution.border_parts)),
          structures_(structures),
          solids_(layout, corner_m_, structures) {}

    SpotField find(const GroundPatch& ground) {
        const Resolution& resolution = field_.resolution;
        const int side = resolution.side_parts();
        field_.columns = Grid<Column>({side, side});
        field_.has_buildings = !solids_.is_empty();
        field_.bottom_m = solids_.height_m(-lowest_floor_level);
        field_.level_m = solids_.level_m();
        field_.spots.reserve(side * side * (field_.has_buildings ? 2 : 1));
        rooms_.reserve(field_.spots.capacity());

        const int skipped = layout_.border_cells * resolution.parts - resolution.border_parts;
        std::vector<double> south_m = ground.line_m(skipped, resolution.parts);
        for (int z = 0; z < side; ++z) {
            const std::vector<double> north_m =
                std::exchange(south_m, ground.line_m(skipped + z + 1, resolution.parts));
            const std::uint8_t* areas = &ground.areas(0, (skipped + z) / resolution.parts);
            for (int x = 0, part = skipped; x < side; ++x, ++part) {
                const std::uint8_t area = areas[part / resolution.parts];
                HeightRange range;
                if (area != hole_area)
                    for (const double corner_m :
                         {north_m[part], north_m[part + 1], south_m[part], south_m[part + 1]})
                        range.include(corner_m);
                field_.columns(x, z) = add_column(solids_.column({x, z}), area, range);
            }
            for (int x = 0; x < side; ++x) {
                if (x > 0) join(field_.columns(x, z), field_.columns(x - 1, z), west);
                if (z > 0) join(field_.columns(x, z), field_.columns(x, z - 1), north);
            }
        }
        for (const PlacedStructure* structure : structures_)
            if (!std::holds_alternative<Building>(structure->shape)) block(*structure);
        return std::move(field_);
    }

private:
    Column add_column(const rcSpan* solid, std::uint8_t ground_area, HeightRange ground) {
        const int first = static_cast<int>(rooms_.size());
        double ceiling_m = INFINITY;
        for (; solid; solid = solid->next) {
            if (solids_.height_m(solid->smax) > ground.low_m)
                ceiling_m = std::min(ceiling_m, solids_.height_m(solid->smin));
            add_floor(*solid, ground_area, ground);
        }
        add(ground_area, 0, ground, ceiling_m);
        const Column column{first, static_cast<int>(rooms_.size())};
        if (column.end - first > max_storeys)
            fail("a building near {:.0f}, {:.0f} has over {} storeys", corner_m_.x, corner_m_.y, max_storeys);
        return column;
    }

    void add_floor(const rcSpan& solid, std::uint8_t ground_area, HeightRange ground) {
        const double top_m = solids_.height_m(solid.smax);
        double ceiling_m = solid.next ? solids_.height_m(solid.next->smin) : INFINITY;
        const bool is_buried = top_m <= ground.low_m || top_m < ground.high_m - agent_.step_m;
        if (is_buried) ceiling_m = std::min(ceiling_m, ground.low_m);
        const bool is_kerb =
            !is_buried && ground_area < blocked_area && top_m - ground.low_m <= agent_.step_m;
        if (solid.area != RC_NULL_AREA || is_kerb)
            add(layout_.area_of(-1, top_m, top_m), lowest_floor_level + solid.smax, {top_m, top_m},
                ceiling_m);
    }

    void add(std::uint8_t area, int level, HeightRange floor, double ceiling_m) {
        if (area >= blocked_area || ceiling_m - floor.high_m < agent_.height_m) return;
        Spot& spot = field_.spots.emplace_back();
        spot.area = area;
        spot.level = static_cast<std::uint16_t>(level);
        rooms_.emplace_back() = {{floor.low_m, floor.high_m}, ceiling_m};
    }

    /// Squares of ground share corners, so no slope makes a step between them.
    bool can_step(const Room& a, const Room& b) const {
        const double rise_m = std::max(a.floor.low_m - b.floor.high_m, b.floor.low_m - a.floor.high_m);
        const double gap_m = std::min(a.ceiling_m, b.ceiling_m) - std::max(a.floor.high_m, b.floor.high_m);
        return rise_m <= agent_.step_m + solids_.level_m() && gap_m >= agent_.height_m;
    }

    void join(Column column, Column next, int side) {
        for (int own = column.first; own < column.end; ++own)
            for (int other = next.first; other < next.end; ++other) {
                int& there = field_.spots[own].beside[side];
                int& back = field_.spots[other].beside[opposite(side)];
                if (there != no_spot || back != no_spot || !can_step(rooms_[own], rooms_[other])) continue;
                there = other;
                back = own;
            }
    }

    void block(const PlacedStructure& obstacle) {
        const glm::dvec2 part_m = field_.resolution.part_m;
        const auto column_at = [&](glm::dvec3 point_m) {
            const glm::dvec2 place = glm::floor((from_above(point_m) - corner_m_) / part_m);
            return glm::ivec2(glm::clamp(place, -1.0, static_cast<double>(field_.columns.width())));
        };
        const GridRect under{column_at(obstacle.low_m), column_at(obstacle.high_m) + 1};
        under.within(field_.columns.size()).for_each([&](glm::ivec2 at) {
            if (!obstacle.covers(corner_m_ + (glm::dvec2(at) + 0.5) * part_m, part_m / 2.0)) return;
            field_.for_each_in(at, [&](int spot) {
                const HeightRange floor = rooms_[spot].floor;
                if (floor.low_m < obstacle.high_m.y && floor.high_m + agent_.height_m > obstacle.low_m.y)
                    field_.take_away(spot);
            });
        });
    }

    const Layout& layout_;
    const Agent& agent_;
    SpotField field_;
    glm::dvec2 corner_m_;
    TileStructures structures_;
    Solids solids_;
    std::vector<Room> rooms_;  // By spot.
};

}  // namespace

glm::ivec2 SpotField::column_of(int spot) const {
    const auto index =
        std::ranges::upper_bound(columns.values(), spot, {}, &Column::end) - columns.values().begin();
    return {index % columns.width(), index / columns.width()};
}

void SpotField::take_away(int spot) {
    spots[spot].area = blocked_area;
    for (int side = 0; side < 4; ++side)
        if (const int other = std::exchange(spots[spot].beside[side], no_spot); other != no_spot)
            spots[other].beside[opposite(side)] = no_spot;
}

SpotField find_spots(const Layout& layout, glm::ivec2 tile, const GroundPatch& ground,
                     TileStructures structures) {
    return SpotFinder(layout, tile, structures).find(ground);
}

}  // namespace talus::nav
