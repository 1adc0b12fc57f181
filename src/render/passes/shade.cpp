// Deferred shading: from the depths to a colour, and to the images that a host may ask for.
#include "render/frame.hpp"

namespace talus::render {

void shade(FrameContext& frame) {
    if (!frame.technique.shades_in_compute) return;
    // The shader names them all, so one that is not wanted is a single texel.
    const auto output = [&](std::string_view name, bool is_wanted, gpu::Format format) {
        gpu::Texture& image = frame.texture(
            name, {is_wanted ? frame.size_px : glm::ivec2(1), format, gpu::TextureKind::storage});
        return is_wanted ? &image : nullptr;
    };
    const bool describes = frame.settings.surface_images;
    frame.images.albedo_roughness = output("albedo_target", describes, gpu::Format::rgba16_float);
    frame.images.normal_layer = output("normal_target", describes, gpu::Format::rgba16_float);
    if (const Targets targets = frame.host.targets.value_or(Targets()); targets.depth) {
        frame.commands.bind("depth_output",
                            gpu::HostTexture{.handle = targets.depth, .format = gpu::Format::r32_float});
    } else {
        frame.images.depth = output("depth_output", targets.are_own, gpu::Format::r32_float);
    }

    const shader::Variant variant =
        frame.technique.with_shading({.describes = describes ? 1 : 0}, frame.technique.shown_beneath());
    frame.write_color("shaded", frame.shaders.find_for_ground("shade", variant, frame.technique.has_water),
                      variant);
}

}  // namespace talus::render
