#include "terrain/model/mesh_error.hpp"

#include <array>
#include <cmath>

#include "core/vectorised.hpp"
#include "terrain/model/triangle_error.hpp"

namespace talus {
namespace {

using namespace triangle_error;

/// Which triangles of a coarse cell are measured.
enum class Triangles : std::uint8_t { own, beside_edge, beside_corner };

constexpr int quadrant_cells = shader::halved_cells;

/// The worst errors so far. The first four count for a quadrant and for the patch, and the others for the
/// quadrant alone.
using Worst = std::array<double, 8>;
constexpr int within_patch = 4;

/// Measures coarse cells, each of Size x Size reference cells, several at once. This is much of a bake's
/// work.
template <int Size, Triangles Kind>
class CellBatch {
public:
    /// `target` is its place in `Worst`.
    void add(const Window& window, double reference_error, int target) {
        const int lane = count_;
        targets_[lane] = target;
#pragma GCC unroll 9
        for (int j = 0; j < rows; ++j)
#pragma GCC unroll 9
            for (int i = 0; i <= Size; ++i) codes_[(j * (Size + 1) + i) * lanes + lane] = window.code(i, j);
        reference_errors_[lane] = reference_error;
        count_ = lane + 1;
        if (count_ == lanes) measure();
    }

    /// A patch's whole row of cells, into an empty batch. Its loads are regular enough to vectorise.
    TALUS_VECTORISED void add_row(const std::int32_t* __restrict corner, std::ptrdiff_t stride,
                                  const shader::PatchRecord* references, int west_quadrant) {
        for (int lane = 0; lane < lanes; ++lane) targets_[lane] = west_quadrant + lane / quadrant_cells;
        for (int j = 0; j < rows; ++j, corner += stride) {
            std::int32_t* __restrict row = &codes_[j * (Size + 1) * lanes];
#pragma GCC unroll 1
            for (int lane = 0; lane < lanes; ++lane)
#pragma GCC unroll 8
                for (int i = 0; i < Size; ++i) row[i * lanes + lane] = corner[lane * Size + i];
            // Each cell ends where the next begins.
            std::copy_n(row + 1, lanes - 1, row + Size * lanes);
            row[(Size + 1) * lanes - 1] = corner[lanes * Size];
        }
        if (references)
            for (int lane = 0; lane < lanes; ++lane) reference_errors_[lane] = references[lane].own_error;
        count_ = lanes;
        measure();
    }

    /// The greatest of a cell's error plus its reference's.
    const Worst& worst() {
        if (count_ > 0) measure();
        return worst_;
    }

private:
    static constexpr int lanes = shader::patch_cells;
    static constexpr int rows = Kind == Triangles::beside_edge ? Size / 2 + 1 : Size + 1;

    TALUS_VECTORISED void measure() {
        std::array<float, lanes> errors{};
#pragma GCC unroll 1
        for (int lane = 0; lane < lanes; ++lane) {
            const Window at{&codes_[lane], lanes, lanes * (Size + 1)};
            if constexpr (Kind == Triangles::own) {
                errors[lane] = cell_error<Size>(at);
            } else if constexpr (Kind == Triangles::beside_edge) {
                errors[lane] = greater(stitch_error<Size>(at), morph_error<Size>(at, false));
            } else {
                errors[lane] = morph_error<Size>(at, true);
            }
        }
        for (int lane = 0; lane < count_; ++lane)
            worst_[targets_[lane]] = std::max(worst_[targets_[lane]], errors[lane] + reference_errors_[lane]);
        count_ = 0;
    }

    std::array<std::int32_t, std::size_t{rows} * (Size + 1) * lanes> codes_{};
    std::array<double, lanes> reference_errors_{};
    std::array<int, lanes> targets_{};
    int count_ = 0;
    Worst worst_{};
};

template <int Size>
class PatchMeasure {
public:
    PatchMeasure(const TileLayout& layout, int level, const ErrorReference& reference)
        : layout_(layout),
          reference_(reference),
          reference_level_(std::max(level - reference_depth, 0)),
          cells_(layout.cells(level)),
          full_cells_(layout.last_sample() >> level) {}

    MeshError operator()(glm::ivec2 patch, GridRect among) {
        among = among.within(cells_);
        const GridRect whole = GridRect{patch, patch + 1}.scaled(shader::patch_cells);
        const auto [first, end] = whole.within(among);
        for (int z = first.y; z < end.y; ++z) {
            if (end.x - first.x == shader::patch_cells && is_full(end.x - 1, z)) {
                own_.add_row(&reference_.heights(first.x * Size, z * Size), reference_.heights.stride(),
                             reference_level_ > 0 ? &reference_.patches(first.x, z) : nullptr,
                             quadrant_of(first.x, z));
            } else {
                for (int x = first.x; x < end.x; ++x) add_own(x, z);
            }
        }
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const glm::ivec2 corner = 2 * patch + glm::ivec2(quadrant & 1, quadrant >> 1);
            add_around(GridRect{corner, corner + 1}.scaled(quadrant_cells), among, quadrant);
        }

        MeshError error;
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const auto stitched = [&](int target) {
                return std::max({narrow_stitched_[target], edges_.worst()[target], corners_.worst()[target]});
            };
            const double own = std::max(narrow_own_[quadrant], own_.worst()[quadrant]);
            error.own = std::max(error.own, own);
            error.stitched = std::max(error.stitched, stitched(quadrant));
            error.quadrants[quadrant] =
                std::max({own, stitched(quadrant), stitched(within_patch + quadrant)});
        }
        return error;
    }

private:
    bool is_full(int x, int z) const { return x < full_cells_.x && z < full_cells_.y; }

    /// A cell covers exactly one patch of the level three finer.
    double reference_error(int x, int z) const {
        return reference_level_ > 0 ? reference_.patches(x, z).own_error : 0;
    }

    static int quadrant_of(int x, int z) { return x / quadrant_cells % 2 + 2 * (z / quadrant_cells % 2); }

    void add_own(int x, int z) {
        const int quadrant = quadrant_of(x, z);
        if (is_full(x, z)) {
            own_.add({&reference_.heights(x * Size, z * Size), 1, reference_.heights.stride()},
                     reference_error(x, z), quadrant);
            return;
        }
        const MeshError cell = narrow_cell_error({x, z});
        narrow_own_[quadrant] = std::max(narrow_own_[quadrant], cell.own);
        narrow_stitched_[quadrant] = std::max(narrow_stitched_[quadrant], cell.stitched);
    }

    /// The cells along the outside of a quadrant. Two of its sides are the patch's.
    void add_around(GridRect cells, GridRect among, int quadrant) {
        const auto target = [&](bool is_patchs_side) {
            return quadrant + (is_patchs_side ? 0 : within_patch);
        };
        const auto [first, end] = cells.within(among);
        for (int x = first.x; x < end.x; ++x) {
            if (among.contains({x, cells.first.y - 1}))
                add_stitched<0>(x, cells.first.y - 1, true, target(quadrant < 2));
            if (among.contains({x, cells.end.y}))
                add_stitched<0>(x, cells.end.y, false, target(quadrant >= 2));
        }
        for (int z = first.y; z < end.y; ++z) {
            if (among.contains({cells.first.x - 1, z}))
                add_stitched<1>(cells.first.x - 1, z, true, target(quadrant % 2 == 0));
            if (among.contains({cells.end.x, z}))
                add_stitched<1>(cells.end.x, z, false, target(quadrant % 2 == 1));
        }
    }

    /// The cell is just outside a quadrant, whose edge runs along that axis on its far side or its near one.
    template <int Axis>
    void add_stitched(int x, int z, bool far_side, int target) {
        if (!is_full(x, z)) {
            narrow_stitched_[target] = std::max(narrow_stitched_[target], narrow_cell_error({x, z}).stitched);
            return;
        }
        const std::array<std::ptrdiff_t, 2> stride{1, reference_.heights.stride()};
        Window window{&reference_.heights(x * Size, z * Size), stride[Axis], stride[1 - Axis]};
        if (far_side) window = {window.corner + Size * window.across, window.along, -window.across};
        // A finer patch spans four coarse cells, and its odd vertices move towards its nearer corner.
        const int along = Axis == 0 ? x : z;
        if (along % 4 >= 2) window = window.from_far_end(Size);
        edges_.add(window, reference_error(x, z), target);
        if ((along + 1) % quadrant_cells >= 2) return;
        const bool is_patchs_corner = (along + 1) % shader::patch_cells < 2;
        corners_.add(window, reference_error(x, z), is_patchs_corner ? target : target | within_patch);
    }

    /// In a narrower last cell the diagonals miss the samples, so errors are bounded by way of the cell's own
    /// bilinear patch. The surface strays from that, and so may the vertices of a stitch or a morph.
    MeshError narrow_cell_error(glm::ivec2 cell) const {
        const Band<std::int32_t>& at = reference_.heights;
        const glm::ivec2 first = cell * Size;
        const glm::ivec2 last = glm::min(first + Size, at.size() - 1);
        const auto weight = [&](int axis, int sample) {
            const auto place = [&](int i) { return layout_.place(axis, reference_level_, i); };
            return static_cast<double>(place(sample) - place(first[axis])) /
                   (place(last[axis]) - place(first[axis]));
        };
        const glm::dvec4 corners(at(first.x, first.y), at(last.x, first.y), at(first.x, last.y),
                                 at(last.x, last.y));
        double worst = 0;
        for (int z = first.y; z <= last.y; ++z) {
            const double west = std::lerp(corners[0], corners[2], weight(1, z));
            const double east = std::lerp(corners[1], corners[3], weight(1, z));
            for (int x = first.x; x <= last.x; ++x)
                worst = std::max(worst, std::abs(std::lerp(west, east, weight(0, x)) - at(x, z)));
        }
        const double stray = worst + reference_error(cell.x, cell.y);
        const double twist = std::abs(corners[0] - corners[1] - corners[2] + corners[3]);
        return {stray + twist / 4, 2 * stray + twist / 4};
    }

    const TileLayout& layout_;
    const ErrorReference& reference_;
    int reference_level_;
    glm::ivec2 cells_;
    glm::ivec2 full_cells_;
    CellBatch<Size, Triangles::own> own_;
    CellBatch<Size, Triangles::beside_edge> edges_;
    CellBatch<Size, Triangles::beside_corner> corners_;
    Worst narrow_own_{};
    Worst narrow_stitched_{};
};

}  // namespace

MeshError measure_mesh_error(const TileLayout& layout, int level, glm::ivec2 patch, GridRect among,
                             const ErrorReference& reference) {
    static_assert(1 << reference_depth == shader::patch_cells);
    if (level == 1) return PatchMeasure<2>(layout, level, reference)(patch, among);
    if (level == 2) return PatchMeasure<4>(layout, level, reference)(patch, among);
    return PatchMeasure<8>(layout, level, reference)(patch, among);
}

}  // namespace talus
