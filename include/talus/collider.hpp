#pragma once

// A part of the surface in the forms that physics engines take. A collider is a copy: after an edit, make
// again from `LiveWorld::now()` those that the edit's region touches.

#include <cstdint>
#include <vector>

#include <glm/vec3.hpp>

#include "talus/world.hpp"

namespace talus {

/// Along each side of a heightfield, and of the surface under any collider. With displacement, the points of
/// its lattice count.
inline constexpr int max_collider_side_samples = 4097;
inline constexpr int max_collider_triangles = 1 << 21;
inline constexpr double min_collider_error_m = 1e-3;

struct ColliderSettings {
    Region region;              ///< It grows to whole cells, and is cut to the map.
    double max_error_m = 0.05;  ///< Up or down from the surface, anywhere. From `min_collider_error_m`.
};

/// Sample (x, z) stands at origin_m + (x * spacing_m.x, heights_m[z * size.x + x], z * spacing_m.y). Each
/// cell is two triangles, split from north-west to south-east. Where the error asks for it, the cells are
/// finer than the map's.
struct Heightfield {
    glm::dvec3 origin_m{0, 0, 0};
    glm::dvec2 spacing_m{1, 1};
    glm::ivec2 size{0, 0};
    std::vector<float> heights_m;
    std::vector<std::uint8_t> holes;  ///< 1 or 0 for each cell, row by row. Empty if there are none.
    float min_m = 0;                  ///< Of `heights_m`.
    float max_m = 0;
    double error_m = 0;  ///< A bound, within the one asked for.
};

/// It has no cracks, and its triangles are large where the ground is flat. All three engines take both arrays
/// as they are.
struct TriangleCollider {
    glm::dvec3 origin_m{0, 0, 0};
    std::vector<glm::vec3> vertices_m;  ///< From `origin_m`.
    std::vector<glm::uvec3> triangles;  ///< Anticlockwise from above. None if the region is all hole.
    double error_m = 0;                 ///< A bound, within the one asked for.
};

/// Both wait for their tiles, and any thread may call them.
[[nodiscard]] Result<Heightfield> make_heightfield(const World& world, const ColliderSettings& settings);
[[nodiscard]] Result<TriangleCollider> make_triangles(const World& world, const ColliderSettings& settings);

/// A `btHeightfieldTerrainShape` takes a `Heightfield` as it is, with `flipQuadEdges` set, and its body goes
/// here. It fails if there are holes, which that shape cannot have.
[[nodiscard]] Result<glm::dvec3> bullet_position_m(const Heightfield& field);

/// Jolt's own default, and the most that versions up to 5.5 take. Later ones take up to 16.
inline constexpr int default_jolt_bits_per_sample = 8;

/// For Jolt's `HeightFieldShapeSettings`, which is square. Jolt leaves out samples and not cells, so it keeps
/// half a cell at the north-east and south-west corners of a hole.
struct JoltHeightfield {
    glm::dvec3 position_m{0, 0, 0};  ///< Of the body; the shape's offset is 0.
    glm::vec3 scale{1, 1, 1};
    std::uint32_t sample_count = 0;  ///< Along a side.
    std::vector<float> samples;      ///< `cNoCollisionValue` in holes, and where it is padded.
    /// For `mBlockSize` and `mBitsPerSample`. Jolt rounds each sample to so many bits of its block's range.
    std::uint32_t block_size = 2;
    std::uint32_t bits_per_sample = default_jolt_bits_per_sample;
    double error_m = 0;  ///< A bound on the shape that Jolt makes with those, its rounding included.
};
/// It keeps Jolt's shape within the error asked for, with cells as fine as Jolt's rounding needs. The bits
/// are from 1 to 16.
[[nodiscard]] Result<JoltHeightfield> make_jolt_heightfield(
    const World& world, const ColliderSettings& settings, int bits_per_sample = default_jolt_bits_per_sample);
/// It keeps the field's own cells, so on steep and wide ones its `error_m` is far above the field's.
[[nodiscard]] Result<JoltHeightfield> for_jolt(const Heightfield& field,
                                               int bits_per_sample = default_jolt_bits_per_sample);

/// The bytes of a `PxHeightFieldSample`.
struct PhysxSample {
    std::int16_t height = 0;
    std::uint8_t material_0 = 0;  ///< 0, or 127 in a hole. Its top bit, the tessellation flag, is set.
    std::uint8_t material_1 = 0;
};

/// For `PxHeightFieldDesc`, whose rows count along x.
struct PhysxHeightfield {
    glm::dvec3 position_m{0, 0, 0};
    glm::vec3 scale{1, 1, 1};  ///< `rowScale`, `heightScale` and `columnScale`.
    std::uint32_t rows = 0;
    std::uint32_t columns = 0;
    std::vector<PhysxSample> samples;
    double error_m = 0;  ///< The heightfield's, and what 16 bits add.
};
[[nodiscard]] Result<PhysxHeightfield> for_physx(const Heightfield& field);

}  // namespace talus
