#pragma once

#include <cstdint>
#include <memory>

#include "talus/height_source.hpp"
#include "talus/job_system.hpp"

namespace talus {

struct GenerateSettings {
    int samples = 2049;  ///< Along each side.
    /// The mountains keep their size in metres: a wider spacing shows more of them, in less detail.
    double spacing_m = 2;
    std::uint32_t seed = 1;
};

/// Ridged mountains with gullies that run down their slopes. The same settings give the same heights.
[[nodiscard]] Result<std::unique_ptr<HeightSource>> mountain_source(const GenerateSettings& settings = {},
                                                                    JobSystem run_job = {});

/// The same heights, all at once.
[[nodiscard]] Result<HeightGrid> generate_mountains(const GenerateSettings& settings = {});

}  // namespace talus
