#include "render/frame_context.hpp"

namespace talus::render {

gpu::Buffer& FrameContext::buffer(std::string_view name, std::size_t size_bytes, Lifetime lifetime,
                                  gpu::BufferKind kind) {
    gpu::Buffer& made = (lifetime == Lifetime::view ? own : shared.scratch).buffer(name, size_bytes, kind);
    commands.bind(name, made);
    return made;
}

gpu::Texture& FrameContext::texture(std::string_view name, const gpu::TextureDescription& description) {
    gpu::Texture& made = own.texture(name, description);
    commands.bind(name, made);
    return made;
}

gpu::Buffer& FrameContext::upload(std::string_view name, std::span<const std::byte> bytes,
                                  std::size_t capacity_bytes, gpu::BufferKind kind) {
    gpu::Buffer& made = buffer(name, capacity_bytes, Lifetime::view, kind);
    commands.upload(made, bytes);
    return made;
}

const gpu::Pipeline& FrameContext::kernel(gpu::Code code, const shader::Variant& variant) {
    return device.pipeline({.compute = code, .specialisation = specialise(variant)});
}

void FrameContext::write_color(std::string_view name, gpu::Code code, shader::Variant variant) {
    const bool fills_target = color_pass_count++ == settings.filter_count() && host.targets;
    const gpu::Format format =
        fills_target ? device.format_of(settings.native_target_format) : gpu::Format::rgba16_float;
    const gpu::Format stored = gpu::without_srgb(format);
    color = nullptr;
    if (fills_target && !host.targets->are_own) {
        commands.bind("color_output", gpu::HostTexture{.handle = host.targets->color, .format = stored});
    } else {
        gpu::Texture& image = own.texture(name, {size_px, stored, gpu::TextureKind::storage});
        commands.bind("color_output", image);
        (fills_target ? images.color : color) = &image;
    }
    variant.encodes_srgb = stored != format ? 1 : 0;
    commands.dispatch(
        device.pipeline({.compute = code, .specialisation = specialise(variant), .written_format = stored}),
        groups_over(size_px, {16, 8}));
}

gpu::PipelineDescription FrameContext::in_hosts_pass(gpu::PipelineDescription drawing) const {
    drawing.reversed_depth = technique.reversed_depth;
    drawing.attachments = technique.attachments;
    return drawing;
}

gpu::PipelineDescription FrameContext::in_own_pass(gpu::PipelineDescription drawing,
                                                   gpu::Format color_format) const {
    drawing.attachments = {device.native_format(color_format),
                           device.native_format(gpu::Format::depth32_float)};
    return drawing;
}

void FrameContext::draw_full_screen(gpu::Code pixel_shader, const shader::Variant& variant) {
    commands.set_pipeline(device.pipeline(in_hosts_pass({.vertex = shaders.find("full_screen_vertex"),
                                                         .pixel = pixel_shader,
                                                         .specialisation = specialise(variant)})));
    commands.draw(gpu::Draw{3});
}

void FrameContext::report_counters(gpu::Buffer& counters, CounterBlock block) {
    commands.download({&counters, 0, &reported_counters,
                       static_cast<std::size_t>(block) * counter_block_bytes, counter_block_bytes});
}

}  // namespace talus::render
