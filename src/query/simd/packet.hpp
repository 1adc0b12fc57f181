// A block of rays, with the arithmetic of grid_ray.hpp done for several at once.

namespace talus::query::HWY_NAMESPACE {

/// A bit for each ray of a packet.
using RaySet = std::uint64_t;

constexpr unsigned all_lanes = (1 << lanes) - 1;

/// Those of one vector.
HWY_INLINE unsigned bits_in(RaySet rays, int at) {
    return rays >> at & all_lanes;
}

HWY_INLINE Mask lanes_in(RaySet rays, int at) {
    const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(bits_in(rays, at))};
    return hn::LoadMaskBits(doubles, bits.data());
}

template <class Visit>
HWY_INLINE void for_each_ray(RaySet rays, const Visit& visit) {
    for (; rays != 0; rays &= rays - 1) visit(std::countr_zero(rays));
}

/// Calls `visit(at)` for each vector that has any of the rays.
template <class Visit>
HWY_INLINE void for_vectors(RaySet rays, const Visit& visit) {
    while (rays != 0) {
        const int at = std::countr_zero(rays) & -lanes;
        visit(at);
        rays &= ~(RaySet{all_lanes} << at);
    }
}

/// Some rays of a packet. Both are multiples of `Packet::least_bundle`.
struct Bundle {
    int first;
    int end;

    RaySet rays() const { return ~RaySet{0} >> (block_size - (end - first)) << first; }
};

/// The rays and results after a packet's own. Four of its loops each send for a quarter of them, since all at
/// once would fill the processor's queue of cache misses and stall it.
class NextBlock {
public:
    NextBlock(std::span<const Ray> rays, std::span<RayHit> results) {
        if (std::ssize(rays) < 2 * block_size) return;
        rays_ = &rays[block_size];
        results_ = &results[block_size];
    }

    /// One vector's share of a quarter.
    HWY_INLINE void send_for(int quarter, int at) const {
        if (!rays_) return;
        const int first = quarter * block_size / 4 + (at >> 2);
        for (int i = 0; i < (lanes + 3) / 4; ++i) {
            hwy::Prefetch(rays_ + first + i);
            hwy::Prefetch(results_ + first + i);
        }
    }

private:
    const Ray* rays_ = nullptr;
    const RayHit* results_ = nullptr;
};

/// Each step is a loop of its own over the block. A vector's divisions and roots take long, and only in a
/// short loop does the processor overlap them with those of the next.
class Packet {
public:
    /// No bundle is split below this, and the rays are padded to a multiple of it.
    static constexpr int least_bundle = 16;

    /// It takes a block from the front, as `GridRay::from` would.
    Packet(const GridSpace& space, std::span<const Ray> rays, NextBlock next);

    const NextBlock& next() const { return next_; }
    int count() const { return count_; }
    Bundle whole() const { return whole_; }
    /// Their numbers are too odd for this class, which leaves them out. All the others are valid.
    RaySet odd() const { return odd_; }
    RaySet in_box() const { return in_box_; }
    const GridSpace& space() const { return space_; }
    GridRay ray(int i) const {
        return {vector_of(origin_, i), vector_of(step_, i), vector_of(inverse_, i), skipped_m_[i],
                length_m_[i]};
    }

    HWY_INLINE Vector first_progress(int at, Heading heading) const {
        return origin_[heading.ahead()].load(at) * all(heading.sign());
    }
    struct Lines {
        Vector start, slope;
    };
    /// Along one axis, from a column on.
    HWY_INLINE Lines lines(int axis, int at, Heading heading, Vector column) const {
        const Vector slope = step_[axis].load(at) * hn::Abs(inverse_[heading.ahead()].load(at));
        const Vector run = column - first_progress(at, heading);
        return {hn::MulAdd(slope, run, origin_[axis].load(at)), slope};
    }

    /// Narrows a stretch to where the rays are between two planes.
    HWY_INLINE void clip(int axis, int at, Vector low, Vector high, Vector& from_m, Vector& to_m) const {
        const Vector at_low = (low - origin_[axis].load(at)) * inverse_[axis].load(at);
        const Vector at_high = (high - origin_[axis].load(at)) * inverse_[axis].load(at);
        from_m = hn::Max(from_m, hn::Min(at_low, at_high));
        to_m = hn::Min(to_m, hn::Max(at_low, at_high));
    }

    HWY_INLINE Vector position(int axis, int at, Vector along_m) const {
        return hn::MulAdd(step_[axis].load(at), along_m, origin_[axis].load(at));
    }

    HWY_INLINE Vector step(int axis, int at) const { return step_[axis].load(at); }
    HWY_INLINE Vector skipped_m(int at) const { return skipped_m_.load(at); }
    HWY_INLINE Vector length_m(int at) const { return length_m_.load(at); }

private:
    /// Returns the lanes that are not odd.
    unsigned read(const Ray* rays, int at);
    void aim(int at);
    /// Returns the lanes that cross it.
    unsigned cut_to_box(int at);

    std::array<Block, 3> origin_;
    std::array<Block, 3> step_;
    std::array<Block, 3> inverse_;
    Block skipped_m_;
    Block length_m_;
    const GridSpace& space_;
    NextBlock next_;
    int count_;
    Bundle whole_;
    RaySet odd_ = 0;
    RaySet in_box_ = 0;
};

}  // namespace talus::query::HWY_NAMESPACE
