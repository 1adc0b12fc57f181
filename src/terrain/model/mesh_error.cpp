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

/// Measures coarse cells, each of Size x Size reference cells, several at once. This is much of a bake's
/// work.
template <int Size, Triangles Kind>
class CellBatch {
public:
    void add(const Window& window, double reference_error) {
        const int lane = count_;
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
                                  const shader::PatchRecord* references) {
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
    double worst() {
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
        double most = worst_;
        for (int lane = 0; lane < count_; ++lane)
            most = std::max(most, errors[lane] + reference_errors_[lane]);
        worst_ = most;
        count_ = 0;
    }

    std::array<std::int32_t, std::size_t{rows} * (Size + 1) * lanes> codes_{};
    std::array<double, lanes> reference_errors_{};
    int count_ = 0;
    double worst_ = 0;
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
                             reference_level_ > 0 ? &reference_.patches(first.x, z) : nullptr);
            } else {
                for (int x = first.x; x < end.x; ++x) add_own(x, z);
            }
        }
        for (int x = first.x; x < end.x; ++x) {
            if (among.contains({x, whole.first.y - 1})) add_stitched<0>(x, whole.first.y - 1, true);
            if (among.contains({x, whole.end.y})) add_stitched<0>(x, whole.end.y, false);
        }
        for (int z = first.y; z < end.y; ++z) {
            if (among.contains({whole.first.x - 1, z})) add_stitched<1>(whole.first.x - 1, z, true);
            if (among.contains({whole.end.x, z})) add_stitched<1>(whole.end.x, z, false);
        }

        return {std::max(narrow_.own, own_.worst()),
                std::max({narrow_.stitched, edges_.worst(), corners_.worst()})};
    }

private:
    bool is_full(int x, int z) const { return x < full_cells_.x && z < full_cells_.y; }

    /// A cell covers exactly one patch of the level three finer.
    double reference_error(int x, int z) const {
        return reference_level_ > 0 ? reference_.patches(x, z).own_error : 0;
    }

    void add_own(int x, int z) {
        if (is_full(x, z)) {
            own_.add({&reference_.heights(x * Size, z * Size), 1, reference_.heights.stride()},
                     reference_error(x, z));
            return;
        }
        const MeshError cell = narrow_cell_error({x, z});
        narrow_ = {std::max(narrow_.own, cell.own), std::max(narrow_.stitched, cell.stitched)};
    }

    /// The cell is just outside the patch, whose edge runs along that axis on its far side or its near one.
    template <int Axis>
    void add_stitched(int x, int z, bool far_side) {
        if (!is_full(x, z)) {
            narrow_.stitched = std::max(narrow_.stitched, narrow_cell_error({x, z}).stitched);
            return;
        }
        const std::array<std::ptrdiff_t, 2> stride{1, reference_.heights.stride()};
        Window window{&reference_.heights(x * Size, z * Size), stride[Axis], stride[1 - Axis]};
        if (far_side) window = {window.corner + Size * window.across, window.along, -window.across};
        // A finer patch spans four coarse cells, and its odd vertices move towards its nearer corner.
        const int along = Axis == 0 ? x : z;
        if (along % 4 >= 2) window = window.from_far_end(Size);
        edges_.add(window, reference_error(x, z));
        if ((along + 1) % shader::patch_cells < 2) corners_.add(window, reference_error(x, z));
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
    MeshError narrow_;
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
