#include "render/shader_library.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "core/failure.hpp"
#include "shared/constants.hlsli"

namespace talus::render {
namespace {

gpu::Code find_among(std::span<const CompiledShader> shaders, std::string_view file, Macros macros) {
    fmt::memory_buffer text;
    text.append(file);
    for (const std::string_view macro : macros) {
        if (macro.empty()) continue;
        text.push_back('+');
        text.append(macro);
    }
    const std::string_view name(text.data(), text.size());
    const auto found = std::ranges::lower_bound(shaders, name, {}, &CompiledShader::name);
    if (found == shaders.end() || found->name != name)
        fail("the shader {} was not compiled; make a material with this version's talus_host_material", name);
    return found->code;
}

}  // namespace

gpu::Specialisation specialise(const shader::Variant& variant) {
    gpu::Specialisation constants{};
    static_assert(sizeof variant <= sizeof constants);
    std::memcpy(constants.data(), &variant, sizeof variant);
    return constants;
}

ShaderLibrary::ShaderLibrary(const Backend& backend, const MaterialShaders* material)
    : own_(backend.shaders),
      for_ground_(material ? material->*backend.material_shaders : own_),
      specialises_(backend.device->capabilities().specialises) {}

gpu::Code ShaderLibrary::find(std::string_view file, Macros macros) const {
    return find_among(own_, file, macros);
}

gpu::Code ShaderLibrary::find_for_ground(std::string_view file, const shader::Variant& variant,
                                         bool shades_water) const {
    // Where constants drop no code, the two that rule out the most have variants.
    const std::string_view fixed =
        variant.shown == shader::show_plain ? "PLAIN" : macro_if(variant.layer_count == 0, "BUILT_IN");
    return find_among(for_ground_, file, {macro_if(shades_water, "WATER"), macro_if(!specialises_, fixed)});
}

}  // namespace talus::render
