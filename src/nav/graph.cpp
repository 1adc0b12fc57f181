#include "nav/graph.hpp"

#include "core/failure.hpp"
#include "nav/plane.hpp"
#include "nav/spots.hpp"

namespace talus::nav {

Graph::Graph(TileCache& cache, const PathSettings& settings)
    : cache_(cache), layout_(cache.layout()), settings_(settings), site_(cache.site()) {}

Graph::Slot Graph::slot_at(glm::ivec2 position) {
    const auto [known, is_new] = slot_by_key_.try_emplace(key_of(position), tile_count());
    if (is_new) {
        const double fraction = std::min(1.0, static_cast<double>(tile_count()) / settings_.max_tiles);
        if (settings_.progress && !settings_.progress({.share = fraction})) fail("stopped on request");
        slots_.push_back({cache_.get(*site_, position), node_count()});
        slot_of_.resize(slot_of_.size() + slots_.back().tile->polygons.size(), known->second);
    }
    return slots_[known->second];
}

glm::dvec2 Graph::nearest_m(int node, glm::dvec2 place_m) const {
    const Polygon& own = polygon(node);
    glm::dvec2 best_m = place_m;
    double least_m = INFINITY;
    for (int side = 0; side < own.count; ++side) {
        const glm::dvec2 from_m = tile(node).corner_m(layout_, own, side);
        const glm::dvec2 to_m = tile(node).corner_m(layout_, own, side + 1);
        if (turn(to_m - from_m, place_m - from_m) <= 0) continue;
        const glm::dvec2 on_side_m = nearest_on_segment(place_m, from_m, to_m);
        if (const double distance_m = glm::distance(on_side_m, place_m); distance_m < least_m) {
            least_m = distance_m;
            best_m = on_side_m;
        }
    }
    return best_m;
}

std::optional<Foothold> Graph::locate(glm::dvec2 place_m, std::optional<double> wanted_m, double reach_m) {
    const glm::dvec2 position_m = layout_.info.region.from_m + place_m;
    const double ground_m = value_or_fail(site_->world.footing_at(position_m)).value_or(Footing()).height_m;
    std::optional<Foothold> best;
    double least_m = INFINITY;
    layout_.tiles_in({position_m - reach_m, position_m + reach_m}).for_each([&](glm::ivec2 position) {
        const Slot slot = slot_at(position);
        for (int node = slot.first_node; node < slot.first_node + std::ssize(slot.tile->polygons); ++node) {
            const Foothold near_by{node, nearest_m(node, place_m)};
            const double aside_m = glm::distance(near_by.at_m, place_m);
            if (aside_m > reach_m + 1e-6) continue;
            // The ground counts as level, so that a height that is far out draws no end up or down a slope.
            const double level_m = polygon(node).floor == 0 ? ground_m : height_m(near_by);
            const double distance_m = aside_m + std::abs(level_m - wanted_m.value_or(ground_m));
            if (distance_m >= least_m) continue;
            least_m = distance_m;
            best = near_by;
        }
    });
    return best;
}

std::span<const Portal> Graph::portals(int node) {
    portals_.clear();
    const Tile& own_tile = tile(node);
    const Polygon& own = polygon(node);
    const int first_node = slots_[slot_of_[node]].first_node;
    for (int side = 0; side < own.count; ++side) {
        if (own.beyond[side] < Polygon::next_tile)
            portals_.push_back({first_node + own.beyond[side], own_tile.corner_m(layout_, own, side),
                                own_tile.corner_m(layout_, own, side + 1)});
        else if (own.beyond[side] != Polygon::wall)
            add_gates(node, side);
    }
    return portals_;
}

void Graph::add_gates(int node, int side) {
    const Tile& own_tile = tile(node);
    const Polygon& own = polygon(node);
    const int tile_side = own.beyond[side] - Polygon::next_tile;
    const glm::ivec2 position = own_tile.position + side_offsets[tile_side];
    if (tile_count() >= settings_.max_tiles && !slot_by_key_.contains(key_of(position))) {
        is_cut_short_ = true;
        return;
    }
    const Slot next = slot_at(position);
    const int along = side_offsets[tile_side].x != 0 ? 1 : 0;
    for (const Gate& gate : next.tile->gates[opposite(tile_side)]) {
        glm::u16vec2 left = own_tile.corner(own, side);
        glm::u16vec2 right = own_tile.corner(own, side + 1);
        left[along] = std::clamp(left[along], gate.first, gate.last);
        right[along] = std::clamp(right[along], gate.first, gate.last);
        if (left == right) continue;
        const Portal portal{next.first_node + gate.polygon, layout_.place_m(own_tile.position, left),
                            layout_.place_m(own_tile.position, right)};
        // Both tiles have found a step here. What is left to tell is which storey it belongs to.
        const glm::dvec2 middle_m = (portal.left_m + portal.right_m) / 2.0;
        if ((own.floor == 0 && polygon(portal.node).floor == 0) ||
            std::abs(height_m({node, middle_m}) - height_m({portal.node, middle_m})) < layout_.storey_gap_m())
            portals_.push_back(portal);
    }
}

}  // namespace talus::nav
