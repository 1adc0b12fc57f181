// The files in this folder compile both as HLSL and as C++, so that a layout or a formula that the CPU and
// the GPU must agree on is written once, and can be tested without a device. They name no resource.
// They keep to what both languages share: no swizzles, no out parameters, no vector conditions.
#ifndef TALUS_SHARED_LANGUAGE
#define TALUS_SHARED_LANGUAGE

#ifdef __cplusplus

#include <bit>
#include <cstdint>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#define TALUS_SHARED_BEGIN namespace talus::shader {
#define TALUS_SHARED_END }
#define TALUS_CONSTANT inline constexpr
#define TALUS_IN(Type) const Type&
#define TALUS_PRECISE

namespace talus::shader {
using uint = std::uint32_t;
using int2 = glm::ivec2;
using int3 = glm::ivec3;
using int4 = glm::ivec4;
using float2 = glm::vec2;
using float3 = glm::vec3;
using float4 = glm::vec4;
using glm::abs;
using glm::ceil;
using glm::clamp;
using glm::cos;
using glm::cross;
using glm::dot;
using glm::exp;
using glm::exp2;
using glm::floor;
using glm::length;
using glm::max;
using glm::min;
using glm::normalize;
using glm::round;
using glm::sin;
using glm::smoothstep;
using glm::sqrt;

inline float lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

inline float asfloat(uint bits) {
    return std::bit_cast<float>(bits);
}

inline uint asuint(float value) {
    return std::bit_cast<uint>(value);
}

inline uint asuint(int value) {
    return std::bit_cast<uint>(value);
}
}  // namespace talus::shader

#else

#define TALUS_SHARED_BEGIN
#define TALUS_SHARED_END
#define TALUS_CONSTANT static const
#define TALUS_IN(Type) Type
// Forbids fusing and reordering. It does not reach into called functions, so each helper says it again.
#define TALUS_PRECISE precise

// TALUS_PUSHED declares what `CommandList::push` gives. It has the same register in every stage.
#ifdef TALUS_DIRECT3D
#define TALUS_IMAGE_FORMAT(name)
#define TALUS_PUSHED(declaration)  \
    cbuffer Draw : register(b13) { \
        declaration;               \
    }
#else
#define TALUS_IMAGE_FORMAT(name) [[spv::name]]
#define TALUS_PUSHED(declaration)        \
    [[vk::push_constant]] cbuffer Draw { \
        declaration;                     \
    }
#endif

// FXC warns of every signed division, of every pow, and of every early return.
#if defined(TALUS_DIRECT3D) && !defined(TALUS_VKD3D)
#pragma warning(disable : 3556 3571 4000)
#endif

// vkd3d-compiler wants three numbers for a gradient in an array of pictures. docs/architecture.md lists its
// other limits, which all shaders keep to.
#ifdef TALUS_VKD3D
#define TALUS_ARRAY_GRADIENT(along) float3(along, 0.0f)
#else
#define TALUS_ARRAY_GRADIENT(along) (along)
#endif

#endif
#endif
