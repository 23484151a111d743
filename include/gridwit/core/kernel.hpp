// Which instruction set the hot loops use. Each is compiled for several, with identical results,
// so a plain -O2 build is fast and still runs anywhere.
#pragma once

#include <gridwit/core/detail/cpu.hpp>
#include <string_view>
#include <vector>

namespace gridwit {

enum class Kernel {
  portable,  ///< whatever the build's flags allow, with 128-bit vectors if there are any
  avx2,      ///< with BMI, BMI2, FMA and POPCNT
  avx512,    ///< with BW, DQ, VL, VNNI and VPOPCNTDQ: Ice Lake, Zen 4 and later
};

/// The fastest kernel that this CPU runs. Every kernel before it runs too.
[[nodiscard]] inline Kernel best_kernel() noexcept {
#if GRIDWIT_X86_KERNELS
  static const detail::Cpu cpu = detail::Cpu::detect();
  return cpu.runs_avx512() ? Kernel::avx512 : cpu.runs_avx2() ? Kernel::avx2 : Kernel::portable;
#else
  return Kernel::portable;
#endif
}

/// Every kernel that this CPU runs, slowest first.
[[nodiscard]] inline std::vector<Kernel> supported_kernels() {
  std::vector<Kernel> kernels;
  for (const Kernel kernel : {Kernel::portable, Kernel::avx2, Kernel::avx512}) {
    if (kernel <= best_kernel()) {
      kernels.push_back(kernel);
    }
  }
  return kernels;
}

[[nodiscard]] constexpr std::string_view name_of(Kernel kernel) noexcept {
  if (kernel == Kernel::portable) {
    return "portable";
  }
  return kernel == Kernel::avx2 ? "avx2" : "avx512";
}

}  // namespace gridwit
