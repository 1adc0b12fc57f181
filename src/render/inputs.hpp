#pragma once

// What a host gives, with its API's own types taken out. render/public_classes.hpp converts.

#include "gpu/device.hpp"
#include "talus/renderer.hpp"

namespace talus::render {

struct Backend {
    /// The views that a renderer has prepared share it.
    std::shared_ptr<gpu::Device> device;
    std::span<const CompiledShader> shaders;
    /// The part of a host's material that is in the same format.
    std::span<const CompiledShader> MaterialShaders::* material_shaders;
};

struct Settings : RenderSettings {
    gpu::Attachments attachments;  ///< Of the host's pass.
    std::uint32_t native_target_format = 0;
};

struct HostShadows {
    gpu::HostTexture depths;
    std::span<const glm::dmat4> clip_from_world;
    bool reversed_depth;
    double normal_offset_m;
};

struct Caster {
    glm::dmat4 clip_from_world;
    glm::ivec2 size_px;
    gpu::Attachments attachments;
    bool reversed_depth;
    double pixel_error;
};

/// The handles of `TargetsOn`.
struct Targets {
    void* color = nullptr;
    void* depth = nullptr;
    void* depth_buffer = nullptr;
    bool are_own = false;  ///< There is no host, so the view makes a colour and a depth image itself.

    bool has_depth() const { return are_own || depth != nullptr; }
};

/// What a view has beside its `BasicView`.
struct HostPasses {
    std::optional<HostShadows> shadows;
    std::optional<Caster> caster;
    std::optional<Targets> targets;
};

// These fail, naming the cause, unless what the host has given makes sense on some device.
void check_settings(const Settings& settings);
void check_material(const Settings& settings, const Backend& backend);
void check_view(const BasicView& view, const HostPasses& passes, const Settings& settings);
void check_frame(Frame frame);

}  // namespace talus::render
