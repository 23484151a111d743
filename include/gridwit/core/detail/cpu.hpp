// The x86 extensions of each kernel. One list makes both the attribute that lets the compiler use
// them and the check that the CPU has them, so the two cannot differ.
#pragma once

#include <gridwit/core/detail/compiler.hpp>

#if GRIDWIT_GNU && defined(__x86_64__) && !defined(GRIDWIT_PORTABLE)
#define GRIDWIT_X86_KERNELS 1

#define GRIDWIT_AVX2_LIST(each) each("avx2") each("bmi") each("bmi2") each("fma") each("popcnt")
#define GRIDWIT_AVX512_LIST(each)                                                            \
  GRIDWIT_AVX2_LIST(each)                                                                    \
  each("avx512f") each("avx512bw") each("avx512dq") each("avx512vl") each("avx512vpopcntdq") \
      each("avx512vnni")

// Clang 18 to 21 counts the 512-bit registers as a feature of their own, which `avx512f` checks.
#if defined(__clang__) && !defined(__apple_build_version__) && __clang_major__ >= 18 && \
    __clang_major__ <= 21
#define GRIDWIT_WIDE_REGISTERS "evex512"
#else
#define GRIDWIT_WIDE_REGISTERS "avx512f"
#endif

#define GRIDWIT_ENABLE(name) "," name
#define GRIDWIT_TARGET_AVX2 __attribute__((target("avx" GRIDWIT_AVX2_LIST(GRIDWIT_ENABLE))))
#define GRIDWIT_TARGET_AVX512 \
  __attribute__((target(GRIDWIT_WIDE_REGISTERS GRIDWIT_AVX512_LIST(GRIDWIT_ENABLE))))

#define GRIDWIT_CHECK(name) &&__builtin_cpu_supports(name)
#define GRIDWIT_CPU_HAS(list) (__builtin_cpu_init(), true list(GRIDWIT_CHECK))

#else
#define GRIDWIT_X86_KERNELS 0
#endif
