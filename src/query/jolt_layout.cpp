#include <algorithm>
#include <cfloat>

#include "core/failure.hpp"
#include "core/grid_rect.hpp"
#include "query/heightfield.hpp"

namespace talus {
namespace {

/// How far Jolt's `HeightFieldShape` can move a sample. It keeps the range of each block, with the next row
/// and column, in 16 bits of the whole range. It cuts that into 2^bits - 1 steps, and puts each sample in the
/// middle of one.
double jolt_rounding_m(const JoltHeightfield& jolt, const Heightfield& field) {
    const auto side = static_cast<int>(jolt.sample_count);
    const auto block_size = static_cast<int>(jolt.block_size);
    float widest_m = 0;
    GridRect{{0, 0}, glm::ivec2(side / block_size)}.for_each([&](glm::ivec2 block) {
        float low_m = FLT_MAX;
        float high_m = -FLT_MAX;
        GridRect{block * block_size, glm::min((block + 1) * block_size + 1, side)}.for_each(
            [&](glm::ivec2 at) {
                const float sample_m = jolt.samples[at.y * side + at.x];
                if (sample_m == FLT_MAX) return;
                low_m = std::min(low_m, sample_m);
                high_m = std::max(high_m, sample_m);
            });
        if (low_m < high_m) widest_m = std::max(widest_m, high_m - low_m);
    });
    const double range_m = double{field.max_m} - field.min_m;
    // A block's range grows by up to one of these at each end, and the whole field is lowered by less.
    const double range_step_m = std::max(range_m, 1e-6) / (UINT16_MAX - 1);
    const double steps = (1 << jolt.bits_per_sample) - 1;
    const double floats_m = 0x1p-22 * (range_m + std::max(-field.min_m, field.max_m));
    return (widest_m + 3 * range_step_m) / (2 * steps) + floats_m;
}

JoltHeightfield jolt_layout(const Heightfield& field, int bits_per_sample) {
    if (bits_per_sample < 1 || bits_per_sample > 16)
        fail("Jolt keeps from 1 to 16 bits a sample, and at most 8 up to version 5.5, not {}",
             bits_per_sample);
    // Whole blocks, and at least two of them.
    const int side = std::max((std::max(field.size.x, field.size.y) + 1) / 2 * 2, 4);
    JoltHeightfield jolt{.position_m = field.origin_m,
                         .scale = {field.spacing_m.x, 1, field.spacing_m.y},
                         .sample_count = static_cast<std::uint32_t>(side),
                         .samples = std::vector(static_cast<std::size_t>(side) * side, FLT_MAX),
                         .bits_per_sample = static_cast<std::uint32_t>(bits_per_sample)};
    GridRect{{0, 0}, field.size}.for_each([&](glm::ivec2 at) {
        const bool bears_no_ground = query::has_hole_at(field, at) && query::has_hole_at(field, at - 1) &&
                                     query::has_hole_at(field, {at.x - 1, at.y}) &&
                                     query::has_hole_at(field, {at.x, at.y - 1});
        if (!bears_no_ground) jolt.samples[at.y * side + at.x] = field.heights_m[at.y * field.size.x + at.x];
    });
    jolt.error_m = field.error_m + jolt_rounding_m(jolt, field);
    return jolt;
}

}  // namespace

Result<JoltHeightfield> for_jolt(const Heightfield& field, int bits_per_sample) {
    return guarded([&] {
        query::check_whole(field);
        return jolt_layout(field, bits_per_sample);
    });
}

Result<JoltHeightfield> make_jolt_heightfield(const World& world, const ColliderSettings& settings,
                                              int bits_per_sample) {
    return guarded([&] {
        const query::GroundPiece piece(world, settings);
        for (query::Fineness fineness = query::coarsest_within_error(piece);;) {
            const Heightfield field = query::resampled(piece, fineness);
            JoltHeightfield jolt = jolt_layout(field, bits_per_sample);
            if (jolt.error_m <= settings.max_error_m) return jolt;
            // The triangles' error falls with the square of the cells' size, and Jolt's with the size.
            const double rounding_m = jolt.error_m - field.error_m;
            const double factor =
                (rounding_m + std::sqrt(rounding_m * rounding_m + 4 * piece.allowed_m * fineness.error_m)) /
                (2 * piece.allowed_m);
            fineness = query::finer(piece, fineness, factor);
        }
    });
}

}  // namespace talus
