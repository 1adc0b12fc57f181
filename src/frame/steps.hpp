#pragma once

// The order of the compute passes that every back end runs.

#include <boost/container/static_vector.hpp>

#include "frame/technique.hpp"

namespace talus {

enum class Kernel : std::uint8_t {
    split_patches,
    list_patches,
    list_factor_patches,
    weigh_patches,
    fit_budget,
    relax_patches,
    list_weighed_patches,
    sky_table,
    sweep_shadows,
    join_shadows,
};

inline constexpr std::size_t kernel_count = static_cast<std::size_t>(Kernel::join_shadows) + 1;

struct ComputeStep {
    Kernel kernel;
    glm::ivec3 groups;
    bool waits = true;  ///< For what the steps before it wrote.
};

using ComputeSteps = boost::container::static_vector<ComputeStep, 4>;

inline glm::ivec3 groups_over(glm::ivec2 size_px, glm::ivec2 group_px) {
    return {(size_px + group_px - 1) / group_px, 1};
}

inline glm::ivec3 shading_groups(glm::ivec2 size_px) {
    return groups_over(size_px, {16, 8});
}

/// All that the steps below may name.
boost::container::static_vector<Kernel, kernel_count> kernels_of(const FrameTechnique& technique, Show show);

/// These two fill the list of patches. Occlusion culling goes between them.
ComputeSteps selection_steps(const FrameTechnique& technique, const shader::ViewConstants& constants);
ComputeSteps budget_steps(const FrameTechnique& technique, const shader::ViewConstants& constants);

ComputeSteps light_steps(const FrameTechnique& technique, Show show, const shader::ViewShadows& shadows);

}  // namespace talus
