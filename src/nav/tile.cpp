#include "nav/tile.hpp"

#include <Recast.h>

#include "core/failure.hpp"
#include "nav/outlines.hpp"

namespace talus::nav {
namespace {

std::uint64_t floor_key(std::uint64_t region, glm::ivec2 column) {
    return region << 32 | static_cast<std::uint64_t>(column.y) << 16 | column.x;
}

std::vector<FloorHeight> floors_of(const SpotField& field) {
    std::vector<FloorHeight> floors;
    if (!field.has_buildings) return floors;
    field.inside().for_each([&](glm::ivec2 at) {
        field.for_each_in(at, [&](int index) {
            if (const Spot& spot = field.spots[index]; spot.is_floor() && spot.region != 0)
                floors.push_back({floor_key(spot.region, at - field.inside().first),
                                  field.bottom_m + spot.level * field.level_m});
        });
    });
    std::ranges::sort(floors, {}, &FloorHeight::key);
    floors.shrink_to_fit();
    return floors;
}

/// Lends outlines to Recast, whose set would free them.
struct LentContours : rcContourSet {
    explicit LentContours(std::vector<Outline>& outlines) {
        for (Outline& outline : outlines)
            contours.push_back({.verts = &outline.corners.front().x,
                                .nverts = static_cast<int>(outline.corners.size()),
                                .reg = static_cast<std::uint16_t>(contours.size() + 1)});
        conts = contours.data();
        nconts = static_cast<int>(contours.size());
        width = height = tile_units;
        borderSize = 1;  // Any border makes it mark the sides that lie on the tile's edge.
    }
    LentContours(const LentContours&) = delete;
    LentContours& operator=(const LentContours&) = delete;
    ~LentContours() {
        conts = nullptr;
        nconts = 0;
    }

    std::vector<rcContour> contours;
};

void cut_into_polygons(std::vector<Outline> outlines, Tile& tile) {
    if (outlines.empty()) return;
    rcContext context(false);
    LentContours contours(outlines);
    rcPolyMesh mesh;
    if (!rcBuildPolyMesh(&context, contours, max_corners, mesh) || mesh.npolys >= Polygon::next_tile)
        fail("navmesh tile {}, {} has too many polygons; use a smaller cell", tile.position.x,
             tile.position.y);

    tile.corners.resize(mesh.nverts);
    for (int index = 0; index < mesh.nverts; ++index)
        tile.corners[index] = {mesh.verts[3 * index], mesh.verts[3 * index + 2]};
    tile.polygons.resize(mesh.npolys);
    for (int index = 0; index < mesh.npolys; ++index) {
        Polygon& polygon = tile.polygons[index];
        const std::uint16_t* values = &mesh.polys[2 * max_corners * index];
        std::copy_n(values, max_corners, polygon.corners.begin());
        std::copy_n(values + max_corners, max_corners, polygon.beyond.begin());
        polygon.count =
            static_cast<std::uint8_t>(max_corners - std::ranges::count(polygon.corners, RC_MESH_NULL_IDX));
        const Outline& outline = outlines[mesh.regs[index] - 1];
        polygon.area = outline.area;
        polygon.floor = outline.is_floor ? mesh.regs[index] : 0;
    }
}

void find_gates(Tile& tile) {
    for (std::size_t index = 0; index < tile.polygons.size(); ++index) {
        const Polygon& polygon = tile.polygons[index];
        for (int side = 0; side < polygon.count; ++side) {
            const int beyond = polygon.beyond[side];
            if (beyond == Polygon::wall || beyond < Polygon::next_tile) continue;
            const int along = side_offsets[beyond & 3].x != 0 ? 1 : 0;
            const std::uint16_t from = tile.corner(polygon, side)[along];
            const std::uint16_t to = tile.corner(polygon, side + 1)[along];
            tile.gates[beyond & 3].push_back(
                {static_cast<std::uint16_t>(index), std::min(from, to), std::max(from, to)});
        }
    }
}

}  // namespace

std::size_t Tile::size_bytes() const {
    std::size_t bytes = sizeof(Tile) + std::span(corners).size_bytes() + std::span(polygons).size_bytes() +
                        std::span(floors).size_bytes();
    for (const std::vector<Gate>& side : gates) bytes += side.capacity() * sizeof(Gate);
    return bytes;
}

double Tile::height_m(const Site& site, const Polygon& polygon, glm::dvec2 place_m) const {
    if (polygon.floor == 0) return site.ground_m(place_m);
    // The inset can take a polygon's side a little beyond its region, so the nearest column counts.
    const glm::dvec2 place = (place_m - site.layout.place_m(position, {0, 0})) / site.layout.fine.part_m;
    const glm::ivec2 column = glm::max(place, 0.0);
    double nearest = INFINITY;
    double found_m = 0;
    GridRect{glm::max(column - 1, 0), column + 2}.for_each([&](glm::ivec2 at) {
        const double distance = glm::distance(glm::dvec2(at) + 0.5, place);
        if (distance >= nearest) return;
        const std::uint64_t key = floor_key(polygon.floor, at);
        const auto floor = std::ranges::lower_bound(floors, key, {}, &FloorHeight::key);
        if (floor == floors.end() || floor->key != key) return;
        nearest = distance;
        found_m = floor->height_m;
    });
    return found_m;
}

void Tile::drape(const Site& site, const Polygon& polygon, glm::dvec2 from_m, glm::dvec2 to_m,
                 std::vector<glm::dvec3>& points_m) const {
    const Layout& layout = site.layout;
    const glm::dvec2 stride_m = polygon.floor == 0 ? layout.sample_m : layout.fine.part_m;
    const int strides = static_cast<int>(std::ceil(glm::length((to_m - from_m) / stride_m) - 1e-6));
    for (int stride = 1; stride <= strides; ++stride) {
        const glm::dvec2 place_m = glm::mix(from_m, to_m, static_cast<double>(stride) / strides);
        const glm::dvec2 position_m = layout.info.region.from_m + place_m;
        points_m.emplace_back(position_m.x, height_m(site, polygon, place_m), position_m.y);
    }
}

Tile build_tile(const Site& site, glm::ivec2 position) {
    std::vector<const PlacedStructure*> structures;
    for (const auto& [id, structure] : site.structures)
        if (structure->tiles.contains(position)) structures.push_back(structure.get());
    const GroundPatch ground = read_ground(site, position);
    const auto [least_area, most_area] = std::ranges::minmax(ground.areas.values());

    Tile tile{.position = position};
    if (structures.empty() && least_area == most_area) {
        cut_into_polygons(even_outlines(least_area), tile);
    } else {
        SpotField field = find_spots(site.layout, position, ground, structures);
        keep_clear(field);
        mark_regions(field);
        cut_into_polygons(trace_outlines(field), tile);
        tile.floors = floors_of(field);
    }
    find_gates(tile);
    return tile;
}

}  // namespace talus::nav
