#pragma once

#include "io/mesh/write/mesh_writer.hpp"
#include "io/raster/export/mesh/tile_mesh.hpp"

namespace talus::exports {

/// Makes the tiles of a mesh agree on their shared edges. It keeps only the splits on those, from which each
/// tile can then be made alone.
class MeshPlan {
public:
    /// Reads the area a few times over. Fails as soon as it is plain that the mesh will not fit the writer.
    MeshPlan(const Job& job, double max_error_m, const MeshWriter& writer);

    /// Row by row from the north.
    const std::vector<glm::ivec2>& tiles() const { return tiles_; }
    TileMesh mesh_of(glm::ivec2 tile, const MeshSurface& surface) const;

    /// Fails if the writer cannot hold so many.
    void check_vertex_count(double count) const;

private:
    struct TilePlan {
        std::vector<glm::ivec2> required;  ///< The splits that its neighbours have on its edges.
        std::vector<glm::ivec2> made;      ///< Those that it had there itself, when last made. In order.
        double vertex_count = 0;           ///< At least.
        bool is_stale = true;
    };

    void estimate();
    void settle(const std::vector<glm::ivec2>& stale);
    void tell_neighbours(glm::ivec2 tile);

    const Job& job_;
    double max_error_m_;
    const MeshWriter& writer_;
    Grid<TilePlan> plans_;
    std::vector<glm::ivec2> tiles_;
    double vertex_count_ = 0;
};

/// Tiles are made this many at a time, on all cores.
int tiles_per_batch();

}  // namespace talus::exports
