#pragma once

#include <filesystem>
#include <memory>

#include <glm/vec3.hpp>

#include "talus/height_source.hpp"
#include "talus/world.hpp"

namespace talus {

struct BakeSettings {
    /// Stored in the file, to place the world. Each within `max_origin_m` of zero.
    glm::dvec3 origin_m{0, 0, 0};
    ProgressCallback progress;
    std::optional<Appearance> appearance;
    Provenance provenance;
    /// Without it, the bake has threads of its own, though `build_world` first takes that of its world.
    JobSystem run_job;
};

struct Baked {
    std::uint64_t void_count = 0;  ///< Samples that had no height: the sum of the next two.
    std::uint64_t hole_count = 0;
    std::uint64_t filled_count = 0;
};

/// Writes a `.talus` file of up to `max_side_samples` a side, on all cores. It holds a few hundred rows of
/// each level at a time. If it fails or is stopped it leaves no file, and an older one is untouched.
[[nodiscard]] Result<Baked> bake(HeightSource& source, const std::filesystem::path& path,
                                 const BakeSettings& settings = {});

/// The same, to a world that keeps its compressed file in memory. For up to `max_built_samples`.
[[nodiscard]] Result<World> build_world(HeightSource& source, const WorldSettings& world_settings = {},
                                        const BakeSettings& settings = {});

/// A world's own samples, to bake them again with another spacing or origin. The bake keeps its holes and the
/// ground under them, its filled voids, paint and scorch marks, and its appearance unless another is given.
[[nodiscard]] std::unique_ptr<HeightSource> world_source(World world, glm::dvec2 spacing_m);

}  // namespace talus
