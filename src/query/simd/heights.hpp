// Heights and normals of a batch of points.

namespace talus::query::HWY_NAMESPACE {

/// Each step runs over the whole block, so that its reads of the tiles overlap.
class PointBlock {
public:
    PointBlock(const Ground& ground, std::span<const glm::dvec2> positions_m, bool needs_normals)
        : count_(static_cast<int>(positions_m.size())) {
        if (ground.displaces()) {
            unknown_ = ~std::uint64_t{0};
            return;
        }
        locate(ground.space(), positions_m);
        read_corners(ground.tiles());
        interpolate(ground.space(), needs_normals);
    }

    /// Not off the map, in a hole, displaced, or on a tile that is not held.
    bool is_known(int i) const { return (unknown_ >> i & 1) == 0; }
    GroundHeight height(int i) const {
        return {.height_m = heights_m_[i], .outcome = Outcome::hit, .is_filled = (filled_ >> i & 1) != 0};
    }
    glm::dvec3 normal(int i) const { return vector_of(normals_, i); }
    glm::dvec2 place(int i) const { return {cells_[0][i] + within_[0][i], cells_[1][i] + within_[1][i]}; }

private:
    void locate(const GridSpace& space, std::span<const glm::dvec2> positions_m) {
        std::array<glm::dvec2, lanes> padded;
        for (int at = 0; at < count_; at += lanes) {
            const glm::dvec2* first = &positions_m[at];
            if (count_ - at < lanes) {
                for (int i = 0; i < lanes; ++i) padded[i] = positions_m[std::min(at + i, count_ - 1)];
                first = padded.data();
            }
            Vector x_m, z_m;  // NOLINT(readability-isolate-declaration)
            hn::LoadInterleaved2(doubles, &first->x, x_m, z_m);
            locate_along(0, space, x_m, at);
            locate_along(1, space, z_m, at);
        }
    }

    /// Off the map, the cell is -1, which is in no tile.
    HWY_INLINE void locate_along(int axis, const GridSpace& space, Vector position_m, int at) {
        const Mask is_on_map =
            hn::And(position_m >= all(space.first_m[axis]), position_m <= all(space.last_m[axis]));
        const Vector place = hn::Min((position_m - all(space.first_m[axis])) / all(space.unit_m[2 * axis]),
                                     all(space.cells[axis]));
        const Vector inside = hn::IfThenElse(is_on_map, hn::Min(place, all(space.cells[axis] - 1)), all(-1));
        const auto cell = hn::DemoteTo(Integers(), inside);
        hn::StoreU(cell, Integers(), &cells_[axis][at]);
        within_[axis].store(at, place - hn::PromoteTo(doubles, cell));
    }

    void read_corners(const HeldTiles& tiles) {
        for (int i = 0; i < (count_ + lanes - 1) / lanes * lanes; ++i) {
            const glm::ivec2 cell(cells_[0][i], cells_[1][i]);
            const HeldTiles::Entry* entry = (cell.x | cell.y) < 0 ? nullptr : tiles.held(cell >> tile_log2);
            const bool is_known = entry != nullptr && !entry->is_hole(cell);
            if (!is_known) unknown_ |= std::uint64_t{1} << i;
            if (is_known && entry->is_filled(cell, {within_[0][i], within_[1][i]}))
                filled_ |= std::uint64_t{1} << i;
            const glm::ivec4 codes = is_known ? corner_codes(*entry->tile, cell) : glm::ivec4(0);
            for (int corner = 0; corner < 4; ++corner) corners_[corner][i] = codes[corner];
        }
    }

    HWY_INLINE Vector corner(int which, int at) const {
        return hn::PromoteTo(doubles, hn::LoadU(Integers(), &corners_[which][at]));
    }

    void interpolate(const GridSpace& space, bool needs_normals) {
        for (int at = 0; at < count_; at += lanes) {
            const auto cell =
                CellLanes::from_corners(corner(0, at), corner(1, at), corner(2, at), corner(3, at));
            const Vector in_x = within_[0].load(at);
            const Vector in_z = within_[1].load(at);
            heights_m_.store(
                at, hn::MulAdd(cell.code_at(in_x, in_z), all(space.unit_m.y), all(space.corner_m.y)));
            if (needs_normals)
                store_normals(space, cell.slope_x_at(in_z), cell.slope_z_at(in_x), at, normals_);
        }
    }

    std::array<Block, 2> within_;
    Block heights_m_;
    std::array<Block, 3> normals_;
    std::array<IntegerBlock, 2> cells_;
    std::array<IntegerBlock, 4> corners_;
    std::uint64_t unknown_ = 0;
    std::uint64_t filled_ = 0;
    int count_;
};

inline void answer_block(Ground& ground, std::span<const glm::dvec2> positions_m, GroundHeight* results) {
    const PointBlock block(ground, positions_m, false);
    for (int i = 0; i < std::ssize(positions_m); ++i)
        results[i] = block.is_known(i) ? block.height(i) : height_at(ground, positions_m[i]);
}

inline void answer_block(Ground& ground, std::span<const glm::dvec2> positions_m, GroundPoint* results) {
    const PointBlock block(ground, positions_m, true);
    for (int i = 0; i < std::ssize(positions_m); ++i) {
        results[i] = block.is_known(i) ? with_layer(ground, block.place(i), block.height(i), block.normal(i))
                                       : point_at(ground, positions_m[i]);
    }
}

template <class Answer>
void answer_points(Ground& ground, std::span<const glm::dvec2> positions_m, std::span<Answer> results) {
    for (std::size_t first = 0; first < results.size(); first += block_size) {
        prefetch(positions_m, first + block_size, block_size);
        prefetch(results, first + block_size, block_size);
        answer_block(ground,
                     positions_m.subspan(first, std::min<std::size_t>(block_size, results.size() - first)),
                     &results[first]);
    }
}

}  // namespace talus::query::HWY_NAMESPACE
