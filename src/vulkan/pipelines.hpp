#pragma once

#include "frame/steps.hpp"
#include "vulkan/pipeline_library.hpp"
#include "vulkan/technique.hpp"

namespace talus::vulkan {

inline constexpr VkFormat own_depth_format = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat own_color_format = VK_FORMAT_R16G16B16A16_SFLOAT;
inline constexpr VkFormat model_surface_format = VK_FORMAT_R32G32_UINT;

/// What a hardware path draws a list of patches with.
struct MeshPipelines {
    VkPipeline ordinary{};
    VkPipeline sheer{};  ///< For the slow-path list, if there is one.
};

/// All that draws the ground's list, or the water's.
struct PatchPipelines {
    GroundMesh mesh{};
    MeshPipelines depth;
    VkPipeline rasterise_patches{};
    VkPipeline rasterise_clipped_patches{};
    VkPipeline rasterise_bands{};
    /// In the host's pass.
    MeshPipelines forward;
    MeshPipelines overlay;
};

/// The library's pipelines for one technique and one view. Those that it does not use are null.
struct Pipelines {
    Technique technique{};
    Show show = Show::shaded;
    VkPipelineLayout layout{};

    std::array<VkPipeline, kernel_count> kernels{};
    VkPipeline raise_horizon{};
    VkPipeline sweep_horizon{};
    VkPipeline cull_patches{};

    VkPipeline weigh_water{};
    VkPipeline fit_water_budget{};
    VkPipeline list_water{};

    VkPipelineLayout model_layout{};
    VkPipeline pose_models{};
    VkPipeline measure_models{};
    VkPipeline fit_model_budget{};

    PatchPipelines ground;
    PatchPipelines water;
    VkPipeline clear_depth{};
    VkPipeline shade{};
    VkPipeline fxaa{};

    /// In the host's pass.
    VkPipeline composite{};  ///< It shades too, if `shade` does not.
    VkPipeline sky{};

    VkPipeline& operator[](Kernel kernel) { return kernels[static_cast<std::size_t>(kernel)]; }
    VkPipeline operator[](Kernel kernel) const { return kernels[static_cast<std::size_t>(kernel)]; }

    bool reads_heights_in_hosts_pass() const {
        return ground.forward.ordinary != VK_NULL_HANDLE || ground.overlay.ordinary != VK_NULL_HANDLE ||
               (show == Show::error && shade == VK_NULL_HANDLE);
    }
};

Pipelines find_pipelines(PipelineLibrary& library, const Technique& technique, Show show);

/// What a model's pipelines depend on, beside the view.
struct ModelStyle {
    FactorSpacing spacing;
    Winding winding;
    int displacement_kind;
    bool is_cut_out;
    bool is_double_sided;
    bool has_normal_map;
    bool has_vertex_colors;
    bool is_solid;
};

struct ModelPipelines {
    VkPipeline shadow{};
    VkPipeline surface{};
    /// In the host's pass.
    VkPipeline forward{};
    VkPipeline overlay{};
};

/// Only those of some passes, as in `shader::ModelInstance`.
ModelPipelines find_model_pipelines(PipelineLibrary& library, const Technique& technique, Show show,
                                    const ModelStyle& style, shader::uint passes);

// These two send a drawing to the host's attachments.
GraphicsSettings in_hosts_pass(GraphicsSettings drawing, Code pixel_shader, const Technique& technique,
                               Show show);
GraphicsSettings for_hosts_shadows(GraphicsSettings drawing, const Technique& technique);

}  // namespace talus::vulkan
