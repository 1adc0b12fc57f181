#include "gpu/vulkan/spirv_reflection.hpp"

#include <optional>
#include <tuple>

#include <boost/container/flat_map.hpp>

#include "core/failure.hpp"

namespace talus::vulkan {
namespace {

// The numbers of the SPIR-V specification.
constexpr std::uint32_t spirv_magic = 0x07230203;
constexpr std::size_t header_words = 5;
constexpr std::uint32_t op_name = 5;
constexpr std::uint32_t op_execution_mode = 16;
constexpr std::uint32_t op_capability = 17;
constexpr std::uint32_t op_type_image = 25;
constexpr std::uint32_t op_type_sampler = 26;
constexpr std::uint32_t op_type_pointer = 32;
constexpr std::uint32_t op_function = 54;
constexpr std::uint32_t op_variable = 59;
constexpr std::uint32_t op_decorate = 71;
constexpr std::uint32_t op_member_decorate = 72;
constexpr std::uint32_t mode_local_size = 17;
constexpr std::uint32_t decoration_block = 2;
constexpr std::uint32_t decoration_buffer_block = 3;
constexpr std::uint32_t decoration_non_writable = 24;
constexpr std::uint32_t decoration_binding = 33;
constexpr std::uint32_t storage_push_constant = 9;
constexpr std::uint32_t image_without_sampler = 2;
constexpr std::uint32_t image_may_be_depth = 2;
constexpr std::uint32_t capability_extended_formats = 49;
constexpr std::uint32_t capability_write_without_format = 56;
enum class ImageFormat : std::uint8_t {
    unknown = 0,
    rgba32f = 1,
    rgba16f = 2,
    rgba8 = 4,
    r11g11b10f = 8,
    rgb10a2 = 11
};

ImageFormat image_format(gpu::Format format) {
    switch (format) {
        case gpu::Format::rgba16_float:
            return ImageFormat::rgba16f;
        case gpu::Format::rgba8_unorm:
            return ImageFormat::rgba8;
        case gpu::Format::rg11b10_float:
            return ImageFormat::r11g11b10f;
        case gpu::Format::rgb10a2_unorm:
            return ImageFormat::rgb10a2;
        default:
            return ImageFormat::unknown;
    }
}

[[noreturn]] void fail_damaged() {
    fail("a shader is no SPIR-V that Talus compiled; make a material's with talus_host_material");
}

/// What the declarations say of one id.
struct Declared {
    std::string_view name;
    std::optional<gpu::SlotKind> kind;  // Of a type.
    bool is_read_only = false;
    std::uint32_t pointee = 0;
    std::size_t binding_word = 0;
};

class Reflector {
public:
    explicit Reflector(std::span<const std::uint32_t> words) : words_(words) {
        if (words.size() < header_words || words[0] != spirv_magic) fail_damaged();
        for (at_ = header_words; at_ < words.size() && opcode() != op_function; at_ += length()) {
            if (length() == 0 || length() > words.size() - at_) fail_damaged();
            read_instruction();
        }
    }

    SpirvInterface found;

private:
    std::uint32_t opcode() const { return words_[at_] & 0xffff; }
    std::size_t length() const { return words_[at_] >> 16; }

    std::uint32_t operand(std::size_t index) const {
        if (index >= length()) fail_damaged();
        return words_[at_ + index];
    }

    Declared& declared(std::uint32_t id) { return declared_[id]; }

    void read_instruction() {
        switch (opcode()) {
            case op_name:
                read_name();
                break;
            case op_execution_mode:
                if (operand(2) == mode_local_size) found.group_size = operand(3) * operand(4) * operand(5);
                break;
            case op_decorate:
                read_decoration();
                break;
            case op_member_decorate:
                if (operand(3) == decoration_non_writable) declared(operand(1)).is_read_only = true;
                break;
            case op_type_image:
                declared(operand(1)).kind = operand(7) == image_without_sampler
                                                ? gpu::SlotKind::written_texture
                                                : gpu::SlotKind::texture;
                if (operand(7) == image_without_sampler &&
                    operand(8) == static_cast<std::uint32_t>(ImageFormat::rgba32f))
                    found.open_image_word = at_;
                break;
            case op_type_sampler:
                declared(operand(1)).kind = gpu::SlotKind::sampler;
                break;
            case op_type_pointer:
                declared(operand(1)).pointee = operand(3);
                break;
            case op_variable:
                read_variable();
                break;
            default:
                break;
        }
    }

    void read_name() {
        Declared& named = declared(operand(1));
        const std::string_view padded(reinterpret_cast<const char*>(words_.data() + at_ + 2),
                                      4 * (length() - 2));
        named.name = padded.substr(0, padded.find('\0'));
    }

    void read_decoration() {
        if (operand(2) == decoration_block) declared(operand(1)).kind = gpu::SlotKind::constants;
        if (operand(2) == decoration_buffer_block) declared(operand(1)).kind = gpu::SlotKind::written_buffer;
        if (operand(2) != decoration_binding) return;
        std::ignore = operand(3);
        declared(operand(1)).binding_word = at_ + 3;
    }

    void read_variable() {
        if (operand(3) == storage_push_constant) found.has_push_constants = true;
        const Declared variable = declared(operand(2));
        if (variable.binding_word == 0 || operand(3) == storage_push_constant) return;
        const Declared type = declared(declared(operand(1)).pointee);
        if (!type.kind) fail_damaged();
        const bool only_reads = type.kind == gpu::SlotKind::written_buffer && type.is_read_only;
        // A cbuffer's name is its type's.
        found.resources.push_back({{variable.name.empty() ? type.name : variable.name,
                                    only_reads ? gpu::SlotKind::buffer : *type.kind},
                                   variable.binding_word});
    }

    std::span<const std::uint32_t> words_;
    std::size_t at_ = 0;
    boost::container::flat_map<std::uint32_t, Declared> declared_;
};

}  // namespace

SpirvInterface reflect_spirv(std::span<const std::uint32_t> words) {
    return Reflector(words).found;
}

void set_image_format(std::vector<std::uint32_t>& words, std::size_t image_word, gpu::Format format) {
    const ImageFormat named = image_format(format);
    words[image_word + 8] = static_cast<std::uint32_t>(named);
    // Vulkan ignores this operand. It keeps the type from repeating another image's, which SPIR-V forbids.
    words[image_word + 4] = image_may_be_depth;
    if (named == ImageFormat::rgba16f || named == ImageFormat::rgba8) return;
    words.insert(words.begin() + header_words,
                 {2U << 16 | op_capability, named == ImageFormat::unknown ? capability_write_without_format
                                                                          : capability_extended_formats});
}

bool is_named_in_spirv(gpu::Format format) {
    return image_format(format) != ImageFormat::unknown;
}

VkDescriptorType descriptor_type(gpu::SlotKind kind) {
    constexpr std::array types{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                               VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                               VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,  VK_DESCRIPTOR_TYPE_SAMPLER};
    return types[static_cast<std::size_t>(kind)];
}

}  // namespace talus::vulkan
