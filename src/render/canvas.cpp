#include "render/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <glm/gtc/packing.hpp>

#include "core/alignment.hpp"

namespace talus::render {
namespace {

constexpr gpu::Format canvas_color = gpu::Format::rgba8_srgb;
constexpr gpu::Format canvas_depth = gpu::Format::depth32_float;

void convert_depths(const Camera& camera, DepthKind kind, int row, const float* depth, float* distance_m) {
    const double near_m = static_cast<float>(camera.near_m);  // As the GPU had it.
    const glm::dvec2 per_px = kind == DepthKind::ray ? 1.0 / camera.focal_px : glm::dvec2(0);
    const double down = (row + 0.5 - camera.centre_px.y) * per_px.y;
    for (int x = 0; x < camera.size_px.x; ++x) {
        const double across = (x + 0.5 - camera.centre_px.x) * per_px.x;
        distance_m[x] =
            depth[x] > 0
                ? static_cast<float>(near_m * std::sqrt(1 + down * down + across * across) / depth[x])
                : 0;
    }
}

void convert_surface(const std::uint64_t* albedos, const std::uint64_t* normals,
                     std::span<SurfacePixel> row) {
    for (std::size_t x = 0; x < row.size(); ++x) {
        const glm::vec4 albedo = glm::unpackHalf4x16(albedos[x]);
        const glm::vec4 normal = glm::unpackHalf4x16(normals[x]);
        row[x] = {albedo, albedo.w, normal, static_cast<int>(normal.w)};
    }
}

}  // namespace

/// A readback that has finished.
struct Canvas::Rows {
    explicit Rows(const Readback& readback)
        : bytes(readback.buffer ? readback.buffer->bytes() : nullptr), row_bytes(readback.row_bytes) {}

    template <class Texel>
    const Texel* at(int row) const {
        return reinterpret_cast<const Texel*>(bytes + row_bytes * row);
    }

    const std::byte* bytes;
    std::size_t row_bytes;
};

Canvas::Canvas(gpu::Device& device, glm::ivec2 size_px, const RenderSettings& settings, bool has_attachments)
    : size_px_(size_px), encoder_(device.create_encoder()) {
    const auto target = [&](gpu::Format format, int samples) {
        return device.create_texture(
            {.size = size_px, .format = format, .kind = gpu::TextureKind::target, .samples = samples});
    };
    if (has_attachments) {
        color_ = target(canvas_color, 1);
        depth_ = target(canvas_depth, settings.samples);
        if (settings.samples > 1) color_samples_ = target(canvas_color, settings.samples);
    }

    const auto readback = [&](bool is_wanted, gpu::Format format) {
        const std::size_t row_bytes =
            aligned(gpu::Footprint(format, size_px).row_bytes, device.capabilities().row_alignment_bytes);
        return Readback{
            is_wanted ? device.create_buffer(row_bytes * size_px.y, gpu::BufferKind::readback) : nullptr,
            row_bytes};
    };
    read_color_ = readback(true, canvas_color);
    // MSAA has no sample at a pixel's centre.
    read_depth_ = readback(settings.samples == 1, canvas_depth);
    read_albedo_ = readback(settings.surface_images, gpu::Format::rgba16_float);
    read_normals_ = readback(settings.surface_images, gpu::Format::rgba16_float);
    read_motion_ = readback(settings.motion_vectors, gpu::Format::rg32_float);
}

gpu::Attachments Canvas::attachments(const gpu::Device& device, int samples) {
    return {device.native_format(canvas_color), device.native_format(canvas_depth), 0, samples};
}

bool Canvas::suits(glm::ivec2 size_px, const RenderSettings& settings, bool has_attachments) const {
    return size_px == size_px_ && has_attachments == (depth_ != nullptr) &&
           settings.samples == (depth_ ? depth_->description().samples : 1) &&
           settings.surface_images == (read_albedo_.buffer != nullptr) &&
           settings.motion_vectors == (read_motion_.buffer != nullptr);
}

gpu::PassTargets Canvas::targets() const {
    if (color_samples_) return {color_samples_.get(), depth_.get(), color_.get()};
    return {color_.get(), depth_.get()};
}

void Canvas::begin_pass(gpu::NativeCommands commands) const {
    encoder_->record_into(commands);
    encoder_->start_pass(targets());
}

void Canvas::record_readback(gpu::NativeCommands commands, const ViewImages& images) const {
    encoder_->record_into(commands);
    record_readback(images);
}

void Canvas::record_readback(const ViewImages& images) const {
    const auto copy = [&](gpu::Texture* texture, const Readback& to) {
        if (!texture || !to.buffer) return;
        encoder_->synchronise(std::array<gpu::Use, 2>{
            {{texture, gpu::access::copy_read}, {to.buffer.get(), gpu::access::copy_write}}});
        encoder_->copy(*texture, *to.buffer, {0, to.row_bytes, size_px_});
    };
    copy(color_ ? color_.get() : images.color, read_color_);
    copy(depth_ ? depth_.get() : images.depth, read_depth_);
    copy(images.albedo_roughness, read_albedo_);
    copy(images.normal_layer, read_normals_);
    copy(images.motion_px, read_motion_);
    for (const Readback* to : {&read_color_, &read_depth_, &read_albedo_, &read_normals_, &read_motion_})
        if (to->buffer) encoder_->synchronise(std::array{gpu::Use{to->buffer.get(), gpu::access::cpu_read}});
}

void Canvas::reserve(Picture& picture) const {
    picture.color.reserve(4 * pixel_count());
    if (read_depth_.buffer) picture.distance_m.reserve(pixel_count());
    if (read_albedo_.buffer) picture.surface.reserve(pixel_count());
    if (read_motion_.buffer) picture.motion_px.reserve(pixel_count());
}

void Canvas::read(const Camera& camera, DepthKind kind, Picture& picture, const Jobs& jobs) const {
    const Rows color(read_color_);
    const Rows depth(read_depth_);
    const Rows albedo(read_albedo_);
    const Rows normals(read_normals_);
    const Rows motion(read_motion_);
    picture.size_px = size_px_;
    picture.depth_kind = kind;
    picture.color.resize(4 * pixel_count());
    picture.distance_m.resize(depth.bytes ? pixel_count() : 0);
    picture.surface.resize(albedo.bytes ? pixel_count() : 0);
    picture.motion_px.resize(motion.bytes ? pixel_count() : 0);

    const std::size_t width = size_px_.x;
    const auto read_row = [&](int row) {
        const std::size_t first = width * row;
        std::memcpy(&picture.color[4 * first], color.at<std::byte>(row), 4 * width);
        if (depth.bytes) convert_depths(camera, kind, row, depth.at<float>(row), &picture.distance_m[first]);
        if (albedo.bytes)
            convert_surface(albedo.at<std::uint64_t>(row), normals.at<std::uint64_t>(row),
                            std::span(picture.surface).subspan(first, width));
        if (motion.bytes) std::copy_n(motion.at<glm::vec2>(row), width, &picture.motion_px[first]);
    };
    // Few enough parts that handing them out costs less than it saves.
    const int parts = std::clamp(static_cast<int>(pixel_count() >> 18), 1, 8);
    parallel_for(jobs, parts, [&](int part) {
        for (int row = size_px_.y * part / parts; row < size_px_.y * (part + 1) / parts; ++row) read_row(row);
    });
}

}  // namespace talus::render
