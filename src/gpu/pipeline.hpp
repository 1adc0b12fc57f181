#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "gpu/resources.hpp"

namespace talus::gpu {

/// A shader in the device's own format, or none. It must outlive the device's pipelines.
struct Code {
    Code() = default;
    Code(std::span<const std::uint32_t> code) : first(code.data()), word_count(code.size()) {}

    bool operator==(const Code&) const = default;
    explicit operator bool() const { return first != nullptr; }
    std::span<const std::uint32_t> words() const { return {first, word_count}; }

    const std::uint32_t* first = nullptr;
    std::size_t word_count = 0;
};

enum class Stage : std::uint8_t { compute, vertex, hull, domain, pixel };
inline constexpr std::array all_stages{Stage::compute, Stage::vertex, Stage::hull, Stage::domain,
                                       Stage::pixel};

/// What a pass draws into, in the API's own numbers for formats, where 0 means none.
struct Attachments {
    std::uint32_t color_format = 0;
    std::uint32_t depth_format = 0;
    std::uint32_t stencil_format = 0;
    int samples = 1;
    void* render_pass = nullptr;  ///< A VkRenderPass, or null for dynamic rendering.
    std::uint32_t subpass = 0;

    bool operator==(const Attachments&) const = default;
};

/// Where an API has no specialisation constants, a shader finds them in the constant buffer `Variant`.
using Specialisation = std::array<std::int32_t, 32>;

/// The most that `CommandList::push` takes. A shader finds them in the constant buffer `Draw`.
inline constexpr std::size_t max_push_bytes = 128;

enum class Culling : std::uint8_t { none, back };

/// A compute shader, or the stages of a draw. No draw has vertex buffers.
struct PipelineDescription {
    Code compute;
    Code vertex;
    Code hull;
    Code domain;
    Code pixel;
    Specialisation specialisation{};
    /// Of the image that a compute shader declares as rgba32f, so that one shader serves every format.
    Format written_format{};
    int control_points = 1;  ///< Of a patch, if there is a hull shader.
    Culling culling = Culling::none;
    bool is_front_clockwise = true;
    bool is_wireframe = false;
    bool reversed_depth = true;  ///< The test passes what is nearer or equal.
    bool is_decal = false;       ///< Drawn over the same triangles: a little nearer, and writing no depth.
    bool blends = false;         ///< Its colour is multiplied by its alpha already.
    Attachments attachments;

    bool operator==(const PipelineDescription&) const = default;

    float depth_bias_slope() const {
        if (!is_decal) return 0;
        return reversed_depth ? 1.5f : -1.5f;
    }
    Code code(Stage stage) const {
        return std::array{compute, vertex, hull, domain, pixel}[static_cast<std::size_t>(stage)];
    }
};

enum class SlotKind : std::uint8_t {
    constants,
    buffer,
    written_buffer,
    texture,
    written_texture,
    sampler,
};

/// A resource that a shader names, as reflection finds it.
struct Slot {
    std::string_view name;  ///< Within the shader's code.
    SlotKind kind{};
    int name_id = 0;  ///< From `Device::name_id`.
};

class Pipeline {
public:
    Pipeline() = default;
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    virtual ~Pipeline() = default;

    /// The driver's part of making it: once, on any thread, and before any command uses it.
    virtual void compile() = 0;

    PipelineDescription description;
    std::vector<Slot> slots;
};

}  // namespace talus::gpu
