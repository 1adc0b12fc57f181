#include <fmt/core.h>

#include "contender.hpp"
#include "mesh_chunks.hpp"
#include "mesh_textures.hpp"
#include "scene.hpp"
#include "spirv/shaders.hpp"
#include "vulkan/canvas.hpp"
#include "vulkan/commands.hpp"
#include "vulkan/pass_timer.hpp"
#include "vulkan/pipeline_library.hpp"

namespace talus::compare {
namespace {

using namespace vulkan;

/// As in shaders/mesh.hlsli.
struct MeshConstants {
    glm::mat4 clip_from_sample_rows;
    glm::vec3 to_sun;
    float unused;
    glm::ivec2 last_sample;
    glm::vec2 uv_per_sample;
};

VkPipeline make_pipeline(PipelineLibrary& library) {
    return library.graphics({.vertex = spirv::mesh_vertex,
                             .pixel = spirv::mesh_pixel,
                             .culling = VK_CULL_MODE_BACK_BIT,
                             .color_format = Canvas::color_format,
                             .depth_format = Canvas::depth_format});
}

Buffer upload_indices(const OwnDevice& device) {
    const std::vector<std::uint16_t> indices = chunk_indices();
    const auto bytes = std::as_bytes(std::span(indices));
    Buffer buffer(device.host(), bytes.size(),
                  VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    Submission submission(device);
    VkCommandBuffer commands = submission.begin();
    update(commands, buffer, bytes);
    barrier(commands, use::transfer, use::drawing);
    submission.submit();
    submission.wait();
    return buffer;
}

Canvas make_canvas(const HostDevice& host, glm::ivec2 size_px) {
    check_picture_size(host.physical_device, size_px);
    return {host, size_px};
}

class MeshContender final : public Contender {
public:
    MeshContender(const Grid<float>& heights_m, const GridShape& shape, const ContenderSettings& settings)
        : shape_(shape),
          chunks_(make_chunks(heights_m)),
          device_(settings.device, settings.validate),
          textures_(device_, heights_m, shape.spacing_m),
          indices_(upload_indices(device_)),
          constants_(device_.host(), sizeof(MeshConstants),
                     VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT),
          library_(device_.host()),
          set_(device_.host(), library_.set_layout()),
          pipeline_(make_pipeline(library_)),
          canvas_(make_canvas(device_.host(), settings.size_px)),
          timer_(device_.host()),
          submission_(device_) {
        for (const Binding binding : {Binding::constants, Binding::displacement_table})
            set_.bind(binding, constants_);
        textures_.bind_to(set_);
    }

    std::string description() const override {
        return fmt::format("the full-resolution mesh, on {}", device_.info().name);
    }

    DrawnFrame draw(const Camera& camera) override {
        DrawnFrame frame{.triangles = record(submission_.begin(), camera)};
        submission_.submit();
        submission_.wait();
        if (device_.info().timestamps) frame.gpu_ms = timer_.read(false).shade_ms;
        return frame;
    }

    Picture picture(const Camera& camera) override {
        VkCommandBuffer commands = submission_.begin();
        record(commands, camera);
        canvas_.record_readback(commands);
        submission_.submit();
        submission_.wait();
        Picture result;
        canvas_.read(camera, DepthKind::ray, result);
        return result;
    }

private:
    /// Returns the number of triangles.
    std::uint64_t record(VkCommandBuffer commands, const Camera& camera) {
        const glm::dmat4 projection = clip_from_sample(camera, shape_.spacing_m);
        update_constants(commands, projection);
        timer_.reset(commands);
        canvas_.begin_pass(commands);
        // Inside the pass, as Talus's own timestamps are: neither counts the clearing of the canvas.
        timer_.write(commands, Timestamp::in_hosts_pass);
        const std::uint64_t triangles = draw_chunks(commands, visible_chunks(chunks_, projection));
        timer_.write(commands, Timestamp::drawn);
        vkCmdEndRendering(commands);
        return triangles;
    }

    void update_constants(VkCommandBuffer commands, const glm::dmat4& projection) const {
        const glm::ivec2 samples(shape_.width, shape_.height);
        const MeshConstants constants{.clip_from_sample_rows = glm::transpose(projection),
                                      .to_sun = to_sun(),
                                      .last_sample = samples - 1,
                                      .uv_per_sample = 1.0f / glm::vec2(samples)};
        update(commands, constants_, std::as_bytes(std::span(&constants, 1)));
        barrier(commands, use::transfer, use::drawing);
    }

    std::uint64_t draw_chunks(VkCommandBuffer commands, std::span<const Chunk> chunks) const {
        VkDescriptorSet set = set_.handle();
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, library_.layout(), 0, 1, &set, 0,
                                nullptr);
        vkCmdBindIndexBuffer(commands, indices_.handle(), 0, VK_INDEX_TYPE_UINT16);
        set_viewport(commands, canvas_.size_px());
        const auto index_count = static_cast<std::uint32_t>(indices_.size_bytes() / sizeof(std::uint16_t));
        std::uint64_t triangles = 0;
        for (const Chunk& chunk : chunks) {
            const glm::uvec2 corner(chunk.low.x, chunk.low.z);
            vkCmdDrawIndexed(commands, index_count, 1, 0, 0, corner.x | corner.y << 16);
            triangles += chunk.triangles();
        }
        return triangles;
    }

    GridShape shape_;
    std::vector<Chunk> chunks_;
    OwnDevice device_;
    MeshTextures textures_;
    Buffer indices_;
    Buffer constants_;
    PipelineLibrary library_;
    DescriptorSet set_;
    VkPipeline pipeline_;
    Canvas canvas_;
    PassTimer timer_;
    Submission submission_;  // Last, so that it waits for the GPU before the rest is destroyed.
};

}  // namespace

std::unique_ptr<Contender> make_mesh(const World& world, const ContenderSettings& settings) {
    return std::make_unique<MeshContender>(read_heights_m(world), world.info().shape, settings);
}

}  // namespace talus::compare
