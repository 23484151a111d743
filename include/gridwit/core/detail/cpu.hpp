// The x86 extensions of each kernel. One list makes both the attribute that lets the compiler use
// them and the check that the CPU has them, so the two cannot differ. The check asks the CPU
// itself, as not every toolchain links `__builtin_cpu_supports`.
#pragma once

#include <gridwit/core/detail/compiler.hpp>

#if GRIDWIT_GNU && defined(__x86_64__) && !defined(GRIDWIT_PORTABLE)
#define GRIDWIT_X86_KERNELS 1

// Each extension's name, and the member of `Cpu` and the bit there that show it.
// clang-format off
#define GRIDWIT_AVX2(X) X("avx", c1, 28) X("fma", c1, 12) X("popcnt", c1, 23) \
  X("avx2", b7, 5) X("bmi", b7, 3) X("bmi2", b7, 8)
#define GRIDWIT_AVX512(X) GRIDWIT_AVX2(X) X("avx512f", b7, 16) X("avx512dq", b7, 17) \
  X("avx512bw", b7, 30) X("avx512vl", b7, 31) X("avx512vnni", c7, 11) X("avx512vpopcntdq", c7, 14)
// clang-format on

#define GRIDWIT_NAME(name, word, bit) "," name
#define GRIDWIT_TEST(name, word, bit) &&((word) >> (bit)&1U) != 0

// Clang 18 to 21 counts the 512-bit registers as an extension of their own.
#if defined(__clang__) && !defined(__apple_build_version__) && __clang_major__ >= 18 && \
    __clang_major__ <= 21
#define GRIDWIT_WIDE "evex512"
#else
#define GRIDWIT_WIDE "avx"
#endif

#define GRIDWIT_TARGET_AVX2 __attribute__((target("avx" GRIDWIT_AVX2(GRIDWIT_NAME))))
#define GRIDWIT_TARGET_AVX512 __attribute__((target(GRIDWIT_WIDE GRIDWIT_AVX512(GRIDWIT_NAME))))

namespace gridwit::detail {

struct Cpu {
  unsigned c1 = 0;  ///< ECX of CPUID's leaf 1
  unsigned b7 = 0;  ///< EBX of leaf 7
  unsigned c7 = 0;  ///< ECX of leaf 7
  /// XCR0: the registers that the system saves. Bits 1 and 2 are AVX's, and 5 to 7 AVX-512's.
  unsigned saved = 0;

  static Cpu detect() {
    Cpu cpu;
    unsigned leaf = 1;
    __asm__("cpuid" : "+a"(leaf), "+c"(cpu.c1) : : "ebx", "edx");
    if ((cpu.c1 >> 27U & 1U) != 0) {  // OSXSAVE, without which the next two may not exist
      leaf = 7;
      __asm__ volatile("cpuid" : "+a"(leaf), "=b"(cpu.b7), "+c"(cpu.c7) : : "edx");
      __asm__ volatile("xgetbv" : "=a"(cpu.saved) : "c"(0) : "edx");
    }
    return cpu;
  }

  [[nodiscard]] bool runs_avx2() const {
    return (saved & 0x06U) == 0x06 GRIDWIT_AVX2(GRIDWIT_TEST);
  }
  [[nodiscard]] bool runs_avx512() const {
    return (saved & 0xE6U) == 0xE6 GRIDWIT_AVX512(GRIDWIT_TEST);
  }
};

}  // namespace gridwit::detail

#else
#define GRIDWIT_X86_KERNELS 0
#endif
