// Highway compiles this file once for each target. The choice among them is made here and not by its
// dispatcher, which would add a shared library and a global.
#include "query/kernels.hpp"

#include <bit>
#include <cstddef>

#include "query/beam.hpp"
#include "query/queries.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "query/kernels.cpp"
#define HWY_IS_DEBUG_BUILD 0  // Its assertions are in the library too.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__SSSE3__)
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL)
#else
#define HWY_COMPILE_ONLY_STATIC
#endif
#endif

// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
#include "query/simd/lanes.hpp"
#include "query/simd/heights.hpp"
#include "query/simd/scans.hpp"
#include "query/simd/crossings.hpp"
#include "query/simd/march.hpp"
#include "query/simd/ray_cast.hpp"
#include "query/simd/packet.hpp"
#include "query/simd/packet_entry.hpp"
#include "query/simd/packet_bounds.hpp"
#include "query/simd/packet_meetings.hpp"
#include "query/simd/packet_columns.hpp"
#include "query/simd/sieve.hpp"
#include "query/simd/packet_cast.hpp"
#include "query/simd/touches.hpp"
// clang-format on

namespace talus::query::HWY_NAMESPACE {
constexpr Kernels kernels{&answer_points<GroundHeight>, &answer_points<GroundPoint>, &cast_ray, &cast_rays,
                          &find_touches};
}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus::query {

const Kernels& choose_kernels([[maybe_unused]] int max_vector_bits) {
#ifndef HWY_COMPILE_ONLY_STATIC
    __builtin_cpu_init();
    const bool has_avx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
    const bool has_avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512bw");
    if (max_vector_bits >= 512 && has_avx2 && has_avx512) return N_AVX3::kernels;
    if (max_vector_bits >= 256 && has_avx2) return N_AVX2::kernels;
#endif
    return HWY_STATIC_DISPATCH(kernels);
}

}  // namespace talus::query
#endif
