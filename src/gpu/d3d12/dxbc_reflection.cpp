#include "gpu/d3d12/dxbc_reflection.hpp"

#include <cstring>

#include "core/failure.hpp"

namespace talus::d3d12 {
namespace {

constexpr std::size_t chunk_count_offset = 28;
constexpr std::size_t chunk_header_bytes = 8;
/// Of a resource under Shader Model 5.0.
constexpr std::size_t record_bytes = 32;

[[noreturn]] void fail_damaged() {
    fail("a shader is no DXBC that Talus compiled; make a material's with talus_host_material");
}

std::string_view from(std::string_view bytes, std::size_t offset_bytes) {
    if (offset_bytes > bytes.size()) fail_damaged();
    return bytes.substr(offset_bytes);
}

std::uint32_t word_at(std::string_view bytes, std::size_t offset_bytes) {
    std::uint32_t word = 0;
    if (from(bytes, offset_bytes).size() < sizeof word) fail_damaged();
    std::memcpy(&word, bytes.data() + offset_bytes, sizeof word);
    return word;
}

/// From a D3D_SHADER_INPUT_TYPE.
gpu::SlotKind slot_kind(std::uint32_t input_type) {
    switch (input_type) {
        case 0:
            return gpu::SlotKind::constants;
        case 2:
            return gpu::SlotKind::texture;
        case 3:
            return gpu::SlotKind::sampler;
        case 4:
            return gpu::SlotKind::written_texture;
        case 5:
            return gpu::SlotKind::buffer;
        case 6:
            return gpu::SlotKind::written_buffer;
        default:
            fail_damaged();
    }
}

std::string_view definitions_in(std::string_view shader) {
    if (!shader.starts_with("DXBC")) fail_damaged();
    for (std::size_t index = 0; index < word_at(shader, chunk_count_offset); ++index)
        if (const std::string_view chunk = from(shader, word_at(shader, chunk_count_offset + 4 + 4 * index));
            chunk.starts_with("RDEF"))
            return from(chunk, chunk_header_bytes).substr(0, word_at(chunk, 4));
    fail_damaged();
}

}  // namespace

std::vector<DxbcResource> reflect_dxbc(std::span<const std::uint32_t> words) {
    const std::string_view definitions =
        definitions_in({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
    std::vector<DxbcResource> resources;
    for (std::size_t index = 0; index < word_at(definitions, 8); ++index) {
        const std::string_view record = from(definitions, word_at(definitions, 12) + record_bytes * index);
        const std::string_view name = from(definitions, word_at(record, 0));
        // A buffer has its stride where a texture has its samples.
        resources.push_back({.slot = {name.substr(0, name.find('\0')), slot_kind(word_at(record, 4))},
                             .shader_register = word_at(record, 20),
                             .stride_bytes = word_at(record, 16)});
    }
    return resources;
}

}  // namespace talus::d3d12
