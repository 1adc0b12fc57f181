#pragma once

#include "core/grid_rect.hpp"
#include "terrain/material/appearance_data.hpp"
#include "terrain/material/climate.hpp"
#include "terrain/model/tile_id.hpp"

namespace talus {

/// Works out the layers' weights and the displacement, point by point. It keeps the tiles that it last read,
/// so it is for one thread, and quickest for points that lie together.
class GroundProbe {
public:
    /// `is_painted` says whether edits have painted any of the world.
    GroundProbe(const WorldInfo& world, const AppearanceData& appearance, bool is_painted, TileGetter get)
        : world_(world), appearance_(appearance), is_painted_(is_painted), get_(std::move(get)) {}

    /// Places are on the map, in level 0's cells.
    std::array<float, max_layers> weights(glm::dvec2 place);
    /// For a world with no layers. It leaves out the pattern that is finer than a few metres.
    int built_in_layer(const Climate& climate, glm::dvec2 place);
    glm::vec4 sample(std::size_t virtual_texture, glm::dvec2 place);
    glm::vec4 decals(int plane, glm::dvec2 place);
    /// At a point of the lattice. This defines the displacement.
    float lattice_rise_m(glm::ivec2 point);
    double rise_m(glm::dvec2 place);

    /// What `lattice_rise_m` gives at each of the points, row by row. They may lie beyond the map's east and
    /// south edges, but not its others.
    void fill(GridRect points, std::span<float> rise_m);

private:
    struct Kept {
        int index = -1;
        TilePointer tile;
    };

    const TileData& keep(Kept& kept, TileId id);
    glm::ivec2 last_sample() const { return {world_.shape.width - 1, world_.shape.height - 1}; }
    glm::ivec2 finest_tile(glm::dvec2 place) const {
        return glm::min(glm::ivec2(place), last_sample() - 1) / shader::tile_cells;
    }
    void add_paint(glm::dvec2 place, std::array<float, max_layers>& weights);
    glm::dvec3 gradient_and_altitude(glm::dvec2 place);
    glm::vec2 in_pattern_m(glm::dvec2 place) const;

    const WorldInfo& world_;
    const AppearanceData& appearance_;
    bool is_painted_;
    TileGetter get_;
    Kept heights_;
    std::array<Kept, max_layers / 4 + 2> pages_;  // By virtual texture.
    std::array<Kept, decal_planes> decals_;
};

}  // namespace talus
