#pragma once

#include <cstring>

#include <glm/gtc/type_precision.hpp>

#include "gpu/device.hpp"

namespace talus::test {

/// An image that a host hands over on either API, with the barriers that `TargetsOn` asks of it.
class HostImage {
public:
    HostImage(gpu::Device& device, const gpu::TextureDescription& description)
        : encoder_(device.create_encoder()),
          texture_(device.create_texture(description)),
          row_bytes_(aligned(gpu::Footprint(description.format, description.size).row_bytes,
                             device.capabilities().row_alignment_bytes)),
          pixels_(device.create_buffer(row_bytes_ * description.size.y, gpu::BufferKind::readback)) {}

    gpu::Texture& texture() const { return *texture_; }

    void hand_over(gpu::NativeCommands commands) const {
        encoder_->record_into(commands);
        const bool is_storage = texture_->description().kind == gpu::TextureKind::storage;
        use(*texture_, is_storage ? gpu::access::compute_write : gpu::access::copy_write);
    }

    void read_back() const {
        use(*texture_, gpu::access::copy_read);
        use(*pixels_, gpu::access::copy_write);
        encoder_->copy(*texture_, *pixels_, {0, row_bytes_, texture_->description().size});
        use(*pixels_, gpu::access::cpu_read);
    }

    template <class Texel>
    Texel at(glm::ivec2 pixel) const {
        Texel texel{};
        std::memcpy(&texel, pixels_->bytes() + row_bytes_ * pixel.y + sizeof texel * pixel.x, sizeof texel);
        return texel;
    }

private:
    void use(gpu::Resource& resource, gpu::Access access) const {
        encoder_->synchronise(std::array{gpu::Use{&resource, access}});
    }

    std::unique_ptr<gpu::Encoder> encoder_;
    std::shared_ptr<gpu::Texture> texture_;
    std::size_t row_bytes_;
    std::shared_ptr<gpu::Buffer> pixels_;
};

}  // namespace talus::test
