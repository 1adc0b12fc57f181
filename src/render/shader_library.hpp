#pragma once

#include <initializer_list>

#include "render/inputs.hpp"
#include "shared/variant.hlsli"

namespace talus::render {

/// The macros of a variant, in the order of shaders/variants.cmake. An empty one is left out.
using Macros = std::initializer_list<std::string_view>;

constexpr std::string_view macro_if(bool is_defined, std::string_view macro) {
    return is_defined ? macro : std::string_view();
}

/// Of a hull shader.
constexpr std::string_view spacing_macro(FactorSpacing spacing) {
    if (spacing == FactorSpacing::integer) return {};
    return spacing == FactorSpacing::fractional_odd ? "ODD" : "EVEN";
}

gpu::Specialisation specialise(const shader::Variant& variant);

/// Finds a compiled shader by the name of its file.
class ShaderLibrary {
public:
    /// `material` may be null.
    ShaderLibrary(const Backend& backend, const MaterialShaders* material);

    gpu::Code find(std::string_view file, Macros macros = {}) const;
    /// For one that colours the ground: with the host's material, if there is one.
    gpu::Code find_for_ground(std::string_view file, const shader::Variant& variant, bool shades_water) const;

private:
    std::span<const CompiledShader> own_;
    std::span<const CompiledShader> for_ground_;
    bool specialises_;
};

}  // namespace talus::render
