// The processor's own header of intrinsics. It is slow to compile, so `vector.hpp` does without it.
#pragma once

#include <gridwit/detail/simd/vector.hpp>

#if GRIDWIT_X86_KERNELS
#include <immintrin.h>
#elif GRIDWIT_GNU && defined(__SSE2__)
#include <emmintrin.h>
#elif GRIDWIT_GNU && defined(__ARM_NEON)
#include <arm_neon.h>
#elif GRIDWIT_GNU && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif
