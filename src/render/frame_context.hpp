#pragma once

#include "lod/scenery_plan.hpp"
#include "render/report.hpp"
#include "render/shader_library.hpp"
#include "render/shared_resources.hpp"

namespace talus::render {

enum class Lifetime : std::uint8_t {
    scratch,  ///< Until the view is prepared. All views share one.
    view,     ///< From frame to frame, for as long as each frame of the view asks for it.
};

/// The lists of the ground's patches or of the water's, and the depth that they are drawn into.
struct PatchLists {
    Technique technique;
    gpu::Buffer* tiles = nullptr;
    gpu::Buffer* patches = nullptr;
    gpu::Buffer* counters = nullptr;
    gpu::Texture* depth = nullptr;  ///< With deferred shading.
    /// Lets a hardware path draw the compute path's lists. Null until that is needed.
    gpu::Buffer* redraw_arguments = nullptr;
};

/// What the host may sample after `prepare`. Null unless asked for.
struct ViewImages {
    gpu::Texture* albedo_roughness = nullptr;
    gpu::Texture* normal_layer = nullptr;
    gpu::Texture* motion_px = nullptr;
    gpu::Texture* color = nullptr;  ///< These two with `Targets::are_own`.
    gpu::Texture* depth = nullptr;
};

/// What a view's sky table and cascades hold once a frame has run. Each holds only for the texture named.
struct KeptLight {
    std::weak_ptr<gpu::Resource> sky_table;
    glm::vec3 to_sun{};
    std::weak_ptr<gpu::Resource> cascade_texels;
    CascadeKeys cascades;
    int swept_cascades = 0;  ///< By that frame.
};

/// All that a pass works with. A pass asks for its resources by the names that its shaders give them, and
/// later passes find them under those names.
struct FrameContext {
    /// Made or kept, and bound.
    gpu::Buffer& buffer(std::string_view name, std::size_t size_bytes, Lifetime lifetime,
                        gpu::BufferKind kind = gpu::BufferKind::storage);
    /// The view's, since views differ in size.
    gpu::Texture& texture(std::string_view name, const gpu::TextureDescription& description);
    /// One of the view's buffers, which starts the frame with these bytes.
    gpu::Buffer& upload(std::string_view name, std::span<const std::byte> bytes, std::size_t capacity_bytes,
                        gpu::BufferKind kind = gpu::BufferKind::storage);
    template <class Block>
    gpu::Buffer& upload_constants(std::string_view name, const Block& block) {
        static_assert(sizeof block <= 16'384, "all that every device has");
        return upload(name, std::as_bytes(std::span(&block, 1)), sizeof block, gpu::BufferKind::constants);
    }

    /// The pipeline of a compute shader.
    const gpu::Pipeline& kernel(gpu::Code code, const shader::Variant& variant = {});
    const gpu::Pipeline& kernel(std::string_view file, const shader::Variant& variant = {}) {
        return kernel(shaders.find(file), variant);
    }
    /// Runs a compute shader over the picture, whose `write_color` gives the next `color`. The frame's last
    /// writes into the targets, if the view has any.
    void write_color(std::string_view name, gpu::Code code, shader::Variant variant = {});
    /// A draw, sent to the host's attachments.
    gpu::PipelineDescription in_hosts_pass(gpu::PipelineDescription drawing) const;
    /// A draw, sent to Talus's own depth and perhaps a colour.
    gpu::PipelineDescription in_own_pass(gpu::PipelineDescription drawing,
                                         gpu::Format color_format = gpu::Format::undefined) const;
    /// In the host's pass: a triangle over the whole picture, on the far plane.
    void draw_full_screen(gpu::Code pixel_shader, const shader::Variant& variant);

    /// Brings a pass's counters to `FrameReport::finished`.
    void report_counters(gpu::Buffer& counters, CounterBlock block);

    const Settings& settings;
    const Technique& technique;
    const BasicView& view;
    const HostPasses& host;
    const WorldData& world;
    const FramePlan& plan;
    const SceneryPlan& scenery;
    glm::ivec2 size_px;

    gpu::Device& device;
    ShaderLibrary shaders;
    SharedResources& shared;
    gpu::ResourcePool& own;  ///< The view's.
    gpu::CommandList& commands;
    gpu::Buffer& reported_counters;
    const KeptLight& last_light;  ///< As the view's last recorded frame left it.
    KeptLight& light;             ///< It starts empty.

    // What passes hand on to each other.
    PatchLists ground{technique};
    PatchLists water{technique.for_water()};
    gpu::Texture* color = nullptr;  ///< What is copied into the host's pass.
    int color_pass_count = 0;
    ViewImages images{};
};

/// Enough groups of that size to cover a picture.
inline glm::ivec3 groups_over(glm::ivec2 size_px, glm::ivec2 group_px) {
    return {(size_px + group_px - 1) / group_px, 1};
}

}  // namespace talus::render
