// Compiler extensions, each with a standard fallback.
//
// Define GRIDWIT_PORTABLE to leave out the x86 kernels, and GRIDWIT_NO_INT128 to do without
// the compiler's 128-bit integer.
#pragma once

#if defined(__GNUC__) && defined(__x86_64__) && !defined(GRIDWIT_PORTABLE)
#define GRIDWIT_X86_KERNELS 1
#define GRIDWIT_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,fma,popcnt")))
#define GRIDWIT_TARGET_AVX512 \
  __attribute__((             \
      target("avx2,bmi,bmi2,fma,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")))
#else
#define GRIDWIT_X86_KERNELS 0
#endif

#if defined(__SIZEOF_INT128__) && !defined(GRIDWIT_NO_INT128)
#define GRIDWIT_INT128 1
#else
#define GRIDWIT_INT128 0
#endif

// GRIDWIT_INLINE code is compiled as part of its caller, and so for the caller's instruction set.
#if defined(__GNUC__)
#define GRIDWIT_INLINE __attribute__((always_inline)) inline
#define GRIDWIT_NOINLINE __attribute__((noinline))
#define GRIDWIT_UNROLL _Pragma("GCC unroll 16")
#else
#define GRIDWIT_INLINE inline
#define GRIDWIT_NOINLINE
#define GRIDWIT_UNROLL
#endif

namespace gridwit::detail {

/// Starts to load the cache line that holds `address`.
GRIDWIT_INLINE void prefetch([[maybe_unused]] const void* address) noexcept {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

}  // namespace gridwit::detail
