// The files of this folder are parts of kernels.cpp, which includes them once for each target.

namespace talus::query::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Doubles>;
using Mask = hn::Mask<Doubles>;
using Integers = hn::Rebind<std::int32_t, Doubles>;
constexpr Doubles doubles;
constexpr int lanes = static_cast<int>(hn::MaxLanes(doubles));

/// Batches are worked through in blocks, with an array for each quantity.
constexpr int block_size = 64;
struct alignas(64) Block : std::array<double, block_size> {
    HWY_INLINE Vector load(int at) const { return hn::Load(doubles, data() + at); }
    HWY_INLINE void store(int at, Vector values) { hn::Store(values, doubles, data() + at); }
    HWY_INLINE void store_where(Mask mask, int at, Vector values) {
        store(at, hn::IfThenElse(mask, values, load(at)));
    }
};

using IntegerBlock = std::array<std::int32_t, block_size>;

HWY_INLINE glm::dvec3 vector_of(const std::array<Block, 3>& blocks, int i) {
    return {blocks[0][i], blocks[1][i], blocks[2][i]};
}

HWY_INLINE Vector all(double value) {
    return hn::Set(doubles, value);
}

/// Two doubles from every `stride` bytes, to fill a vector. Operations that a target of one lane lacks are
/// found through their arguments.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_pairs(Tag tag, const char* first, std::size_t stride) {
    if constexpr (hn::MaxLanes(Tag()) == 2) {
        return hn::LoadU(tag, reinterpret_cast<const double*>(first));
    } else {
        const hn::Half<Tag> half;
        return Combine(tag, load_pairs(half, first + hn::MaxLanes(half) / 2 * stride, stride),
                       load_pairs(half, first, stride));
    }
}

/// The double at an offset and the one after it, from an item for each lane.
template <class Item, class Tag = Doubles>
HWY_INLINE std::array<Vector, 2> load_members(const Item* items, std::size_t offset, Tag tag = {}) {
    const char* first = reinterpret_cast<const char*>(items) + offset;
    if constexpr (hn::MaxLanes(Tag()) == 1) {
        const auto* members = reinterpret_cast<const double*>(first);
        return {all(members[0]), all(members[1])};
    } else {
        const auto even = load_pairs(tag, first, 2 * sizeof(Item));
        const auto odd = load_pairs(tag, first + sizeof(Item), 2 * sizeof(Item));
        return {InterleaveLower(tag, even, odd), InterleaveUpper(tag, even, odd)};
    }
}

/// Memory is far slower than any query, so reads are started early wherever their places are known.
template <class Item>
HWY_INLINE void prefetch(std::span<Item> items, std::size_t first, std::size_t count) {
    if (first + count > items.size()) return;
    const auto* bytes = reinterpret_cast<const char*>(&items[first]);
    for (std::size_t at = 0; at < count * sizeof(Item); at += 64) hwy::Prefetch(bytes + at);
}

/// The corners of the cell at a place, if that is on a tile that is held.
HWY_INLINE void prefetch_cell(const HeldTiles& tiles, glm::dvec3 place) {
    if (!(place.x >= 0 && place.z >= 0 && place.x + place.z < 2 * max_side_samples)) return;
    const glm::ivec2 cell(place.x, place.z);
    if (const HeldTiles::Entry* entry = tiles.held(cell >> tile_log2)) {
        const std::int32_t* north = north_west_sample(*entry->tile, cell);
        hwy::Prefetch(north);
        hwy::Prefetch(north + shader::tile_samples);
    }
}

template <class Tag>
HWY_INLINE unsigned bits_of(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, mask, bits.data());
    return bits[0] | bits[1] << 8;
}

/// As `GridSpace::normal`.
HWY_INLINE void store_normals(const GridSpace& space, Vector slope_x, Vector slope_z, int at,
                              std::array<Block, 3>& normals) {
    const Vector x = slope_x * all(-space.unit_m.y * space.per_m.x);
    const Vector z = slope_z * all(-space.unit_m.y * space.per_m.z);
    const Vector y = all(1) / hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(z, z, all(1))));
    normals[0].store(at, x * y);
    normals[1].store(at, y);
    normals[2].store(at, z * y);
}

/// Cells of level 0, as `Cell` has them.
struct CellLanes {
    Vector code, slope_x, slope_z, twist;

    /// Corners count along x first.
    static HWY_INLINE CellLanes from_corners(Vector first, Vector second, Vector third, Vector fourth) {
        return {first, second - first, third - first, fourth - third - (second - first)};
    }

    HWY_INLINE Vector slope_x_at(Vector in_z) const { return hn::MulAdd(twist, in_z, slope_x); }
    HWY_INLINE Vector slope_z_at(Vector in_x) const { return hn::MulAdd(twist, in_x, slope_z); }
    HWY_INLINE Vector code_at(Vector in_x, Vector in_z) const {
        return hn::MulAdd(slope_z_at(in_x), in_z, hn::MulAdd(slope_x, in_x, code));
    }
};

}  // namespace talus::query::HWY_NAMESPACE
