// A packet's way into grid space.

namespace talus::query::HWY_NAMESPACE {

/// It leaves each direction as it was given, and the inverse of its length in `skipped_m_`.
HWY_INLINE unsigned Packet::read(const Ray* rays, int at) {
    static_assert(sizeof(Ray) == 7 * sizeof(double) && offsetof(Ray, direction) == sizeof(glm::dvec3));
    const auto [x_m, y_m] = load_members(rays, 0);
    const auto [z_m, run_x] = load_members(rays, 2 * sizeof(double));
    const auto [run_y, run_z] = load_members(rays, 4 * sizeof(double));
    const Vector most_m = load_members(rays, 5 * sizeof(double))[1];
    const auto store = [&](int axis, Vector origin_m, Vector run) HWY_ATTR {
        origin_[axis].store(at, (origin_m - all(space_.corner_m[axis])) * all(space_.per_m[axis]));
        step_[axis].store(at, run);
    };
    store(0, x_m, run_x);
    store(1, y_m, run_y);
    store(2, z_m, run_z);
    length_m_.store(at, most_m);

    const Vector squared = hn::MulAdd(run_z, run_z, hn::MulAdd(run_y, run_y, run_x * run_x));
    skipped_m_.store(at, all(1) / hn::Sqrt(squared));
    const Vector size_m = hn::Abs(x_m) + hn::Abs(y_m) + hn::Abs(z_m);
    return bits_of(doubles, hn::And(hn::And(squared > all(1e-200), squared < all(1e200)),
                                    hn::And(size_m <= all(max_ray_origin_m), most_m >= all(0))));
}

HWY_INLINE void Packet::aim(int at) {
    const Vector per_length = skipped_m_.load(at);
    const auto step_along = [&](int axis) HWY_ATTR {
        const Vector exact = step(axis, at) * per_length * all(space_.per_m[axis]);
        const Vector own = hn::IfThenElse(hn::Abs(exact) < all(least_component), all(least_component), exact);
        step_[axis].store(at, own);
        return own;
    };
    const Vector x = step_along(0);
    const Vector y = step_along(1);
    const Vector z = step_along(2);
    // One division serves for three.
    const Vector per_product = all(1) / (x * y * z);
    inverse_[0].store(at, y * z * per_product);
    inverse_[1].store(at, z * x * per_product);
    inverse_[2].store(at, x * y * per_product);
}

HWY_INLINE unsigned Packet::cut_to_box(int at) {
    Vector from_m = all(0);
    Vector to_m = length_m(at);
    for (int axis = 0; axis < 3; ++axis)
        clip(axis, at, all(space_.low[axis]), all(space_.high[axis]), from_m, to_m);
    skipped_m_.store(at, from_m);
    length_m_.store(at, to_m - from_m);
    if (!hn::AllTrue(doubles, from_m == all(0))) {
        for (int axis = 0; axis < 3; ++axis)
            origin_[axis].store(at, hn::Min(hn::Max(position(axis, at, from_m), all(space_.low[axis])),
                                            all(space_.high[axis])));
    }
    return bits_of(doubles, from_m <= to_m);
}

inline Packet::Packet(const GridSpace& space, std::span<const Ray> rays, NextBlock next)
    : space_(space),
      next_(next),
      count_(static_cast<int>(std::min<std::size_t>(block_size, rays.size()))),
      whole_{0, (count_ + least_bundle - 1) & -least_bundle} {
    const int end = whole_.end;
    const int unpadded = count_ & -lanes;
    RaySet plain = 0;
    for (int at = 0; at < unpadded; at += lanes) {
        next_.send_for(0, at);
        plain |= RaySet{read(&rays[at], at)} << at;
    }
    for (int at = unpadded; at < end; at += lanes) {
        std::array<Ray, lanes> padded;
        for (int i = 0; i < lanes; ++i) padded[i] = rays[std::min(at + i, count_ - 1)];
        plain |= RaySet{read(padded.data(), at)} << at;
    }
    for (int at = 0; at < end; at += lanes) {
        next_.send_for(1, at);
        aim(at);
    }
    RaySet inside = 0;
    for (int at = 0; at < end; at += lanes) {
        next_.send_for(2, at);
        inside |= RaySet{cut_to_box(at)} << at;
    }
    odd_ = whole_.rays() & ~plain;
    in_box_ = inside & plain;
}

}  // namespace talus::query::HWY_NAMESPACE
