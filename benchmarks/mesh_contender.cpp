#include <fmt/core.h>

#include "contender.hpp"
#include "gpu/vulkan/device.hpp"
#include "mesh_chunks.hpp"
#include "mesh_shaders.hpp"
#include "mesh_textures.hpp"
#include "render/canvas.hpp"
#include "scene.hpp"
#include "vulkan/own_device.hpp"

namespace talus::compare {
namespace {

/// As in shaders/mesh.hlsli.
struct MeshConstants {
    glm::mat4 clip_from_sample_rows;
    glm::vec3 to_sun;
    float unused;
    glm::ivec2 last_sample;
    glm::vec2 uv_per_sample;
};

std::shared_ptr<gpu::Buffer> make_index_buffer(gpu::Device& device) {
    const std::vector<std::uint16_t> indices = chunk_indices();
    return gpu::create_filled_buffer(device, std::as_bytes(std::span(indices)));
}

class MeshContender final : public Contender {
public:
    MeshContender(const Grid<float>& heights_m, const GridShape& shape, const ContenderSettings& settings)
        : shape_(shape),
          chunks_(make_chunks(heights_m)),
          queue_(settings.device, settings.validate),
          device_(queue_.host()),
          textures_(device_, heights_m, shape.spacing_m),
          indices_(make_index_buffer(device_)),
          constants_(device_.create_buffer(sizeof(MeshConstants), gpu::BufferKind::constants)),
          canvas_(device_, settings.size_px),
          list_(device_),
          submission_(queue_) {}

    std::string description() const override {
        return fmt::format("the full-resolution mesh, on {}", queue_.device_name());
    }

    DrawnFrame draw(const Camera& camera) override {
        DrawnFrame frame{.triangles = record(camera)};
        submission_.submit();
        submission_.wait();
        if (device_.capabilities().has_timestamps) frame.gpu_ms = list_.times_ms()[drawing_timer];
        return frame;
    }

    Picture picture(const Camera& camera) override {
        record(camera);
        canvas_.record_readback();
        submission_.submit();
        submission_.wait();
        Picture result;
        canvas_.read(camera, DepthKind::ray, result);
        return result;
    }

private:
    /// Inside the pass. It leaves out the clearing of the canvas, which Talus's time counts.
    static constexpr int drawing_timer = 1;

    /// Returns the number of triangles.
    std::uint64_t record(const Camera& camera) {
        const glm::dmat4 projection = clip_from_sample(camera, shape_.spacing_m);
        list_.reset();
        list_.begin_group("Upload", 0);
        upload_constants(projection);
        textures_.bind(list_);
        list_.enter_hosts_pass();
        list_.begin_group("Mesh", drawing_timer);
        list_.set_viewport({camera.size_px});
        const std::uint64_t triangles = draw_chunks(visible_chunks(chunks_, projection));
        list_.close();

        VkCommandBuffer commands = submission_.begin();
        list_.record(commands);
        canvas_.begin_pass(commands);
        list_.record_in_hosts_pass(commands);
        canvas_.end_pass();
        return triangles;
    }

    void upload_constants(const glm::dmat4& projection) {
        const glm::ivec2 samples(shape_.width, shape_.height);
        const MeshConstants constants{.clip_from_sample_rows = glm::transpose(projection),
                                      .to_sun = to_sun(),
                                      .last_sample = samples - 1,
                                      .uv_per_sample = 1.0f / glm::vec2(samples)};
        list_.upload(*constants_, std::as_bytes(std::span(&constants, 1)));
        list_.bind("Constants", *constants_);
    }

    std::uint64_t draw_chunks(std::span<const Chunk> chunks) {
        list_.set_pipeline(device_.pipeline({.vertex = gpu::Code(mesh_shaders_mesh_vertex),
                                             .pixel = gpu::Code(mesh_shaders_mesh_pixel),
                                             .culling = gpu::Culling::back,
                                             .attachments = render::Canvas::attachments(device_)}));
        const auto index_count = static_cast<std::uint32_t>(indices_->size_bytes() / sizeof(std::uint16_t));
        std::uint64_t triangles = 0;
        for (const Chunk& chunk : chunks) {
            list_.push(glm::uvec2(chunk.low.x, chunk.low.z));
            list_.draw(gpu::Draw{index_count, 1, indices_.get()});
            triangles += chunk.triangles();
        }
        return triangles;
    }

    GridShape shape_;
    std::vector<Chunk> chunks_;
    vulkan::OwnDevice queue_;
    vulkan::Device device_;
    MeshTextures textures_;
    std::shared_ptr<gpu::Buffer> indices_;
    std::shared_ptr<gpu::Buffer> constants_;
    render::Canvas canvas_;
    gpu::CommandList list_;
    vulkan::Submission submission_;  // Last, so that it waits for the GPU before the rest is destroyed.
};

}  // namespace

std::unique_ptr<Contender> make_mesh(const World& world, const ContenderSettings& settings) {
    return std::make_unique<MeshContender>(read_heights_m(world), world.info().shape, settings);
}

}  // namespace talus::compare
