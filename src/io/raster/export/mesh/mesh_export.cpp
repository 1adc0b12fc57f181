#include <map>

#include "core/failure.hpp"
#include "io/raster/export/area.hpp"
#include "io/raster/export/mesh/mesh_plan.hpp"

namespace talus::exports {
namespace {

/// One tile's part of the mesh, with vertices of its own.
struct Piece {
    std::vector<glm::ivec2> points;  ///< Of each vertex, on the lattice of the whole area.
    /// From the area's north-west corner, where the UVs are 0. They are 1 at the opposite one.
    std::vector<MeshVertex> vertices;
    std::vector<std::uint32_t> indices;
};

Piece make_piece(const Job& job, const MeshPlan& plan, glm::ivec2 tile) {
    const MeshSurface surface(job, tile, MeshSurface::Use::vertices);
    Piece piece;
    PointTable numbers;  // From 1.
    const auto index_of = [&](glm::ivec2 point) {
        int& number = numbers[point];
        if (number == 0) {
            const glm::dvec2 in_tile = glm::dvec2(point) / double{points_per_cell};
            const glm::dvec2 in_area = in_tile + glm::dvec2(tile * mesh_tile_cells);
            const glm::dvec2 at_m = in_area * job.world.info().shape.spacing_m;
            piece.points.push_back(tile * tile_points + point);
            piece.vertices.push_back({{at_m.x, surface.height_m(in_tile), at_m.y},
                                      surface.normal(in_tile),
                                      in_area / glm::dvec2(job.area.cells())});
            number = static_cast<int>(piece.vertices.size());
        }
        return static_cast<std::uint32_t>(number - 1);
    };
    StopCheck stop(job);
    for (const auto& [a, b, c] : plan.mesh_of(tile, surface).triangles()) {
        stop.step();
        piece.indices.insert(piece.indices.end(), {index_of(a), index_of(b), index_of(c)});
    }
    return piece;
}

/// Joins pieces, which come row by row, into one mesh in which neighbours share their vertices.
class Welder {
public:
    std::uint32_t vertex_count() const { return vertex_count_; }

    /// Leaves the piece the vertices that are new, and renumbers its triangles.
    void weld(glm::ivec2 tile, Piece& piece) {
        on_edges_.erase(on_edges_.begin(), on_edges_.lower_bound({tile.y * tile_points, 0}));
        std::vector<std::uint32_t> indices;
        std::size_t new_count = 0;
        for (const glm::ivec2 point : piece.points) {
            const bool is_on_edge = point.x % tile_points == 0 || point.y % tile_points == 0;
            const std::uint32_t index =
                is_on_edge ? on_edges_.try_emplace({point.y, point.x}, vertex_count_).first->second
                           : vertex_count_;
            if (index == vertex_count_) {
                piece.vertices[new_count++] = piece.vertices[indices.size()];
                ++vertex_count_;
            }
            indices.push_back(index);
        }
        piece.vertices.resize(new_count);
        for (std::uint32_t& corner : piece.indices) corner = indices[corner];
    }

private:
    std::map<std::pair<int, int>, std::uint32_t> on_edges_;  // By row and column.
    std::uint32_t vertex_count_ = 0;
};

void write_piece(const Job& job, const Piece& piece, MeshWriter& writer) {
    write_in_slices(piece.vertices.size(), [&](std::size_t first, std::size_t count) {
        job.check_stop();
        writer.add_vertices(std::span(piece.vertices).subspan(first, count), {});
    });
    write_in_slices(piece.indices.size(), [&](std::size_t first, std::size_t count) {
        job.check_stop();
        writer.add_indices(std::span(piece.indices).subspan(first, count));
    });
}

}  // namespace

void write_mesh(const Job& job, OutputFile& file, Exported& exported) {
    const WorldInfo& info = job.world.info();
    const double spacing_m = std::min(info.shape.spacing_m.x, info.shape.spacing_m.y);
    ExportedMesh& mesh = exported.mesh.emplace();
    mesh.max_error_m = job.settings.max_error_m.value_or(std::max(spacing_m / 10, min_mesh_error_m));
    const glm::dvec3 corner_m(job.corner_m().x, info.origin_m.y, job.corner_m().y);
    const auto writer = mesh_writer(
        file,
        {.path = job.path, .name = "terrain", .origin_m = corner_m, .check_stop = [&] { job.check_stop(); }});
    writer->start_part(0);
    const MeshPlan plan(job, mesh.max_error_m, *writer);

    exported.shape = job.shape(job.area.size);
    exported.min = info.max_m;
    exported.max = info.min_m;
    Welder welder;
    const int count = static_cast<int>(plan.tiles().size());
    for (int first = 0; first < count; first += tiles_per_batch()) {
        job.report(Progress::Stage::building, static_cast<double>(first) / count);
        std::vector<Piece> pieces(std::min(tiles_per_batch(), count - first));
        job.in_parallel(static_cast<int>(pieces.size()),
                        [&](int i) { pieces[i] = make_piece(job, plan, plan.tiles()[first + i]); });
        for (int i = 0; i < std::ssize(pieces); ++i) {
            Piece& piece = pieces[i];
            welder.weld(plan.tiles()[first + i], piece);
            plan.check_vertex_count(welder.vertex_count());
            write_piece(job, piece, *writer);
            mesh.triangle_count += piece.indices.size() / 3;
            for (const MeshVertex& vertex : piece.vertices) {
                exported.min = std::min(exported.min, vertex.position_m.y);
                exported.max = std::max(exported.max, vertex.position_m.y);
            }
        }
    }
    mesh.vertex_count = welder.vertex_count();
    if (mesh.triangle_count == 0) fail("the region is all holes; choose another");
    writer->finish();
    if (info.hole_count > 0) exported.notes.emplace_back("the map's holes are left out of the mesh");
    if (info.filled_count > 0 && !job.settings.keep_filled)
        exported.notes.emplace_back(
            "the mesh goes on over the map's filled voids, whose heights are made up");
}

}  // namespace talus::exports
