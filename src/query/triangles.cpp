// Right triangles are halved until they fit. The two that share a long side make a **diamond**, named by the
// vertex that would split them. A diamond splits only after those at its two tips have, so nothing cracks.
#include <bit>
#include <unordered_map>

#include "core/failure.hpp"
#include "core/grid_rect.hpp"
#include "query/triangle_fit.hpp"

namespace talus {
namespace {

using query::Corners;

struct Diamond {
    glm::ivec2 centre;
    glm::ivec2 to_end;  // Of the long side.

    explicit Diamond(glm::ivec2 at) : centre(at) {
        const int size = (at.x | at.y) & -(at.x | at.y);
        to_end = at & size;
        // Across a square, it points at the centre of the square that is twice as large.
        if (((at.x ^ at.y) & 2 * size) != 0 && to_end.x == to_end.y) to_end.y = -size;
    }

    /// The tip comes last.
    std::array<Corners, 2> triangles() const {
        const glm::ivec2 to_tip(to_end.y, -to_end.x);
        return {{{centre - to_end, centre + to_end, centre + to_tip},
                 {centre + to_end, centre - to_end, centre - to_tip}}};
    }
};

class Bisection {
public:
    explicit Bisection(const query::GroundPiece& piece)
        : piece_(piece),
          side_(static_cast<int>(std::bit_ceil<unsigned>(std::max(piece.cells().x, piece.cells().y)))
                << query::corner_bits) {}

    TriangleCollider run() {
        check_count(least_count());
        const Diamond root(glm::ivec2(side_ / 2));
        for (const Corners& corners : root.triangles()) untried_.push_back(corners);
        while (!untried_.empty()) {
            const Corners corners = untried_.back();
            untried_.pop_back();
            if (!is_split(corners) && !query::fit_of(piece_, corners)) split((corners[0] + corners[1]) / 2);
        }
        mesh_.origin_m = piece_.origin_m;
        for (const Corners& corners : root.triangles()) emit(corners);
        mesh_.error_m += piece_.spent_m;
        return std::move(mesh_);
    }

private:
    static constexpr std::uint32_t unused = ~0U;

    static std::uint64_t key_of(glm::ivec2 vertex) {
        return static_cast<std::uint64_t>(vertex.x) << 32 | vertex.y;
    }
    static std::array<Corners, 2> halves(const Corners& corners) {
        const glm::ivec2 middle = (corners[0] + corners[1]) / 2;
        return {{{corners[2], corners[0], middle}, {corners[1], corners[2], middle}}};
    }

    static void check_count(double triangles) {
        if (triangles > max_collider_triangles)
            fail("this collider would need over {} triangles; split it, or allow more error",
                 max_collider_triangles);
    }

    /// A triangle's error is at least a quarter of its cell's twist, times the fraction that it covers. So
    /// most hopeless requests are known at once.
    double least_count() const {
        double count = 0;
        GridRect{{0, 0}, piece_.cells()}.for_each([&](glm::ivec2 cell) {
            if (!piece_.is_hole(cell)) count += std::floor(piece_.twist_m(cell) / 4 / piece_.allowed_m);
        });
        return count;
    }

    bool is_split(const Corners& corners) const {
        return indices_.contains(key_of((corners[0] + corners[1]) / 2));
    }

    void split(glm::ivec2 vertex) {
        const bool is_root_corner = vertex.x % side_ == 0 && vertex.y % side_ == 0;
        if (is_root_corner || !indices_.try_emplace(key_of(vertex), unused).second) return;
        check_count(2 * static_cast<double>(indices_.size() + 1));
        for (const Corners& corners : Diamond(vertex).triangles()) {
            if (corners[2] != glm::clamp(corners[2], 0, side_)) continue;
            split(corners[2]);
            for (const Corners& half : halves(corners)) untried_.push_back(half);
        }
    }

    std::uint32_t index_of(glm::ivec2 vertex) {
        std::uint32_t& index = indices_.try_emplace(key_of(vertex), unused).first->second;
        if (index == unused) {
            index = static_cast<std::uint32_t>(mesh_.vertices_m.size());
            const glm::dvec2 place = query::place_of(vertex);
            mesh_.vertices_m.emplace_back(place.x * piece_.spacing_m.x, piece_.height_m(place),
                                          place.y * piece_.spacing_m.y);
        }
        return index;
    }

    void emit(const Corners& corners) {
        if (is_split(corners)) {
            for (const Corners& half : halves(corners)) emit(half);
        } else if (const auto fit = query::fit_of(piece_, corners); fit && fit->has_ground) {
            // In braces, the vertices are numbered in the same order by every compiler.
            const glm::uvec3 indices{index_of(corners[0]), index_of(corners[1]), index_of(corners[2])};
            mesh_.triangles.push_back(indices);
            mesh_.error_m = std::max(mesh_.error_m, fit->error_m);
        }
    }

    const query::GroundPiece& piece_;
    int side_;  // Of the square that it starts from.
    std::vector<Corners> untried_;
    std::unordered_map<std::uint64_t, std::uint32_t> indices_;  // Of every vertex that has split its diamond.
    TriangleCollider mesh_;
};

}  // namespace

Result<TriangleCollider> make_triangles(const World& world, const ColliderSettings& settings) {
    return guarded([&] { return Bisection(query::GroundPiece(world, settings)).run(); });
}

}  // namespace talus
