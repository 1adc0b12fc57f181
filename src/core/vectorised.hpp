#pragma once

#include <cstdlib>  // Says which C library this is.

/// For a function whose loops vectorise. All that it calls is inlined, and where the toolchain can choose as
/// the program loads, it gets a second body for AVX2. That has no fused multiply-add, so the results are the
/// same. ThreadSanitizer is not ready when the choice is made. It must not throw, and so not allocate: GCC 12
/// ends the program if an exception leaves it.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__SANITIZE_ADDRESS__)
#define TALUS_VECTORISED [[gnu::flatten, gnu::target_clones("avx2", "default")]]
#elif defined(__GNUC__)
#define TALUS_VECTORISED [[gnu::flatten]]
#else
#define TALUS_VECTORISED
#endif
