#pragma once

#include <functional>

#include "gpu/device.hpp"

namespace talus::test {

/// A host's shadow map on either API: one square in an array.
class ShadowMap {
public:
    ShadowMap(gpu::Device& device, int map_px)
        : encoder_(device.create_encoder()),
          depths_(device.create_texture(
              {glm::ivec2(map_px), gpu::Format::depth32_float, gpu::TextureKind::target, 1})),
          pixels_(device.create_buffer(sizeof(float) * map_px * map_px, gpu::BufferKind::readback)) {}

    gpu::Texture& texture() const { return *depths_; }

    /// `draw` fills the map, which starts out at `far_depth`. It is left ready for shaders and the CPU.
    void fill(gpu::NativeCommands commands, float far_depth, const std::function<void()>& draw) const {
        const glm::ivec2 size_px = depths_->description().size;
        encoder_->record_into(commands);
        use(*depths_, gpu::access::depth_target);
        encoder_->begin_pass({.depth = depths_.get()});
        clear({size_px}, far_depth);
        draw();
        encoder_->end_pass();
        use(*depths_, gpu::access::copy_read);
        use(*pixels_, gpu::access::copy_write);
        encoder_->copy(*depths_, *pixels_, {0, sizeof(float) * size_px.x, size_px});
        use(*pixels_, gpu::access::cpu_read);
        use(*depths_, gpu::access::shader_read);
    }

    /// Within `fill`.
    void clear(const gpu::Area& area, float depth) const { encoder_->clear_depth(area, depth); }
    const float* depths() const { return reinterpret_cast<const float*>(pixels_->bytes()); }

private:
    void use(gpu::Resource& resource, gpu::Access access) const {
        encoder_->synchronise(std::array{gpu::Use{&resource, access}});
    }

    std::unique_ptr<gpu::Encoder> encoder_;
    std::shared_ptr<gpu::Texture> depths_;
    std::shared_ptr<gpu::Buffer> pixels_;
};

}  // namespace talus::test
