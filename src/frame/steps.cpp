#include "frame/steps.hpp"

#include "shared/work_lists.hlsli"

namespace talus {
namespace {

glm::ivec3 groups_for(int threads_per_tile, const shader::ViewConstants& constants) {
    return {(threads_per_tile + shader::selection_group_size - 1) / shader::selection_group_size,
            constants.geometry.tile_count, 1};
}

glm::ivec3 groups_for_patches(const FrameTechnique& technique, const shader::ViewConstants& constants) {
    return groups_for(shader::tile_patches * shader::tile_patches / technique.patches_per_thread(),
                      constants);
}

bool has_sky(const FrameTechnique& technique, Show show) {
    return !technique.casts && show == Show::shaded;
}

bool has_shadows(const FrameTechnique& technique, Show show) {
    return !technique.casts && (show == Show::shaded || show == Show::shadow);
}

}  // namespace

boost::container::static_vector<Kernel, kernel_count> kernels_of(const FrameTechnique& technique, Show show) {
    using enum Kernel;
    boost::container::static_vector<Kernel, kernel_count> kernels;
    const auto add_if = [&](bool is_needed, std::initializer_list<Kernel> more) {
        if (is_needed) kernels.insert(kernels.end(), more);
    };
    const bool by_error = technique.mesh == GroundMesh::error_patches;
    add_if(by_error, {split_patches});
    add_if(by_error && (technique.culls_hidden || !technique.weighs_patches), {list_patches});
    add_if(technique.mesh == GroundMesh::factor_patches, {list_factor_patches});
    add_if(technique.fits_budget(), {fit_budget});
    add_if(technique.weighs_patches, {weigh_patches, relax_patches, list_weighed_patches});
    add_if(has_sky(technique, show), {sky_table});
    add_if(has_shadows(technique, show), {sweep_shadows, join_shadows});
    return kernels;
}

ComputeSteps selection_steps(const FrameTechnique& technique, const shader::ViewConstants& constants) {
    if (technique.mesh == GroundMesh::chunks) return {};
    if (technique.mesh == GroundMesh::factor_patches) {
        const int across = shader::tile_cells / constants.factor_rules.cells;
        return {{Kernel::list_factor_patches, groups_for(across * across, constants)},
                {Kernel::fit_budget, {1, 1, 1}}};
    }
    const glm::ivec3 groups = groups_for_patches(technique, constants);
    ComputeSteps steps{{Kernel::split_patches, groups}};
    if (constants.horizon.culls != 0 || !technique.weighs_patches)
        steps.push_back({Kernel::list_patches, groups});
    return steps;
}

ComputeSteps budget_steps(const FrameTechnique& technique, const shader::ViewConstants& constants) {
    if (!technique.weighs_patches) return {};
    const glm::ivec3 groups = groups_for_patches(technique, constants);
    return {{Kernel::weigh_patches, groups},
            {Kernel::fit_budget, {1, 1, 1}},
            {Kernel::relax_patches, groups},
            {Kernel::list_weighed_patches, groups}};
}

ComputeSteps light_steps(const FrameTechnique& technique, Show show, const shader::ViewShadows& shadows) {
    ComputeSteps steps;
    if (has_sky(technique, show))
        steps.push_back({Kernel::sky_table, groups_over(glm::ivec2(shader::sky_table_side), {8, 8})});
    if (!has_shadows(technique, show) || shadows.cascade_count == 0) return steps;
    steps.push_back({.kernel = Kernel::sweep_shadows,
                     .groups = {shadows.side, shadows.cascade_count, 1},
                     .waits = false});
    steps.push_back({Kernel::join_shadows, {shadows.side / shader::sweep_threads, shadows.cascade_count, 1}});
    return steps;
}

}  // namespace talus
