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
    const Settings& settings = frame.settings;
    frame.color = output("color_target", true, gpu::Format::rgba16_float);
    frame.images = {output("albedo_target", settings.surface_images, gpu::Format::rgba16_float),
                    output("normal_target", settings.surface_images, gpu::Format::rgba16_float),
                    output("motion_target", settings.motion_vectors, gpu::Format::rg32_float)};

    const shader::Variant variant = frame.technique.with_shading(
        {.describes = settings.surface_images ? 1 : 0, .tracks_motion = settings.motion_vectors ? 1 : 0},
        frame.technique.shown_beneath());
    frame.commands.dispatch(
        frame.kernel(frame.shaders.find_for_ground("shade", variant, frame.technique.has_water), variant),
        groups_over(frame.size_px, {16, 8}));
}

}  // namespace talus::render
