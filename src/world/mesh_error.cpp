#include "world/mesh_error.hpp"

#include <array>
#include <cmath>

#include "world/triangle_error.hpp"

namespace talus {
namespace {

using namespace triangle_error;

/// Up to a patch's worth of coarse cells, each of Size x Size reference cells, that are measured in one way.
template <int Size>
class CellList {
public:
    void add(const Window<std::int32_t>& window, double reference_error) {
        cells_[count_++] = {window, reference_error};
    }

    /// The greatest of what `measure` gives for a cell, plus that cell's reference error. It may look at the
    /// first `Rows` rows.
    template <int Rows, class Measure>
    [[gnu::flatten]] double worst(const Measure& measure) const {
        double most = 0;
        for (int first = 0; first < count_; first += lane_count) {
            const auto cell = [&](int lane) -> const Cell& {
                return cells_[std::min(first + lane, count_ - 1)];
            };
            const auto &a = cell(0).window, &b = cell(1).window, &c = cell(2).window, &d = cell(3).window;
            std::array<Codes, std::size_t{Rows} * (Size + 1)> codes;
            for (int j = 0; j < Rows; ++j)
                for (int i = 0; i <= Size; ++i)
                    codes[j * (Size + 1) + i] = Codes{a.code(i, j), b.code(i, j), c.code(i, j), d.code(i, j)};
            const Floats errors = measure(Window<Codes>{codes.data(), 1, Size + 1});
            for (int lane = 0; lane < lane_count; ++lane)
                most = std::max(most, errors[lane] + cell(lane).reference_error);
        }
        return most;
    }

private:
    struct Cell {
        Window<std::int32_t> window;
        double reference_error;
    };

    std::array<Cell, std::size_t{gpu::patch_cells} * gpu::patch_cells> cells_;
    int count_ = 0;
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

    MeshError operator()(glm::ivec2 patch) {
        const glm::ivec2 first = patch * gpu::patch_cells;
        const glm::ivec2 end = glm::min(first + gpu::patch_cells, cells_);
        for (int z = first.y; z < end.y; ++z)
            for (int x = first.x; x < end.x; ++x) add_own(x, z);
        for (int x = first.x; x < end.x; ++x) {
            if (first.y > 0) add_stitched<0>(x, first.y - 1, true);
            if (end.y < cells_.y) add_stitched<0>(x, end.y, false);
        }
        for (int z = first.y; z < end.y; ++z) {
            if (first.x > 0) add_stitched<1>(first.x - 1, z, true);
            if (end.x < cells_.x) add_stitched<1>(end.x, z, false);
        }

        const double own = own_.template worst<Size + 1>([](const auto& at) { return cell_error<Size>(at); });
        const double edges = edges_.template worst<Size / 2 + 1>(
            [](const auto& at) { return greater(stitch_error<Size>(at), morph_error<Size>(at, false)); });
        const double corners =
            corners_.template worst<Size + 1>([](const auto& at) { return morph_error<Size>(at, true); });
        return {std::max(narrow_.own, own), std::max({narrow_.stitched, edges, corners})};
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
        Window<std::int32_t> window{&reference_.heights(x * Size, z * Size), stride[Axis], stride[1 - Axis]};
        if (far_side) window = {window.corner + Size * window.across, window.along, -window.across};
        // A finer patch spans four coarse cells, and its odd vertices move towards its nearer corner.
        const int along = Axis == 0 ? x : z;
        if (along % 4 >= 2) window = window.from_far_end(Size);
        edges_.add(window, reference_error(x, z));
        if ((along + 1) % gpu::patch_cells < 2) corners_.add(window, reference_error(x, z));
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
    CellList<Size> own_;
    CellList<Size> edges_;
    CellList<Size> corners_;
    MeshError narrow_;
};

}  // namespace

MeshError measure_mesh_error(const TileLayout& layout, int level, glm::ivec2 patch,
                             const ErrorReference& reference) {
    static_assert(1 << reference_depth == gpu::patch_cells);
    if (level == 1) return PatchMeasure<2>(layout, level, reference)(patch);
    if (level == 2) return PatchMeasure<4>(layout, level, reference)(patch);
    return PatchMeasure<8>(layout, level, reference)(patch);
}

}  // namespace talus
