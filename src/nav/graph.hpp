#pragma once

#include "nav/tile_cache.hpp"

namespace talus::nav {

/// A place on a polygon, which a `Graph` has numbered.
struct Foothold {
    int node = 0;
    glm::dvec2 at_m{0, 0};
};

/// A way into a polygon, with its ends as they are seen on the way in.
struct Portal {
    int node = 0;
    glm::dvec2 left_m{0, 0};
    glm::dvec2 right_m{0, 0};
};

/// The polygons that one query has come to, in tiles that it fetches as it goes. Detour's own search needs
/// all its tiles beforehand, and can name only 2^22 polygons and visit 2^16.
class Graph {
public:
    Graph(TileCache& cache, const PathSettings& settings);

    const Site& site() const { return *site_; }
    int node_count() const { return static_cast<int>(slot_of_.size()); }
    int tile_count() const { return static_cast<int>(slots_.size()); }
    /// Whether a portal has been left out for the sake of `PathSettings::max_tiles`.
    bool is_cut_short() const { return is_cut_short_; }

    const Tile& tile(int node) const { return *slots_[slot_of_[node]].tile; }
    const Polygon& polygon(int node) const {
        return tile(node).polygons[node - slots_[slot_of_[node]].first_node];
    }
    double cost(int node) const { return layout_.info.area_costs[polygon(node).area]; }
    double height_m(Foothold place) const {
        return tile(place.node).height_m(*site_, polygon(place.node), place.at_m);
    }
    glm::dvec2 nearest_m(int node, glm::dvec2 place_m) const;

    /// The nearest within reach, as seen from above. A host's height chooses among storeys.
    std::optional<Foothold> locate(glm::dvec2 place_m, std::optional<double> wanted_m, double reach_m);

    /// The ways out of a polygon, until the next call.
    std::span<const Portal> portals(int node);

private:
    struct Slot {
        TilePointer tile;
        int first_node = 0;
    };

    Slot slot_at(glm::ivec2 position);
    void add_gates(int node, int side);

    TileCache& cache_;
    const Layout& layout_;
    const PathSettings& settings_;
    std::shared_ptr<const Site> site_;
    std::vector<Slot> slots_;
    std::unordered_map<std::uint64_t, int> slot_by_key_;
    std::vector<int> slot_of_;  // By node.
    std::vector<Portal> portals_;
    bool is_cut_short_ = false;
};

}  // namespace talus::nav
