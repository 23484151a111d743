// Which instruction set the hot loops use. Each has a portable version and tuned twins that give
// identical results, so a plain -O2 build is fast and still runs anywhere.
#pragma once

#include <gridwit/detail/compiler.hpp>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gridwit {

enum class Kernel {
  portable,
  avx2,    ///< with BMI, BMI2, FMA and POPCNT
  avx512,  ///< with BW, DQ, VL and VPOPCNTDQ: Ice Lake, Zen 4 and later
};

/// The fastest kernel that this CPU runs. Every kernel before it runs too.
[[nodiscard]] inline Kernel best_kernel() noexcept {
#if GRIDWIT_X86_KERNELS
  static const Kernel best = [] {
    __builtin_cpu_init();
    const auto has = [](auto... features) { return (static_cast<bool>(features) && ...); };
    if (!has(__builtin_cpu_supports("avx2"), __builtin_cpu_supports("bmi"),
             __builtin_cpu_supports("bmi2"), __builtin_cpu_supports("fma"))) {
      return Kernel::portable;
    }
    return has(__builtin_cpu_supports("avx512bw"), __builtin_cpu_supports("avx512dq"),
               __builtin_cpu_supports("avx512vl"), __builtin_cpu_supports("avx512vpopcntdq"))
               ? Kernel::avx512
               : Kernel::avx2;
  }();
  return best;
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

namespace detail {

template <Kernel K>
using KernelTag = std::integral_constant<Kernel, K>;

/// The one seam between a run-time choice and compiled kernels: calls `work(KernelTag<K>{})` for
/// `wanted`, or for the best kernel if the CPU lacks that one. `work` then picks an overload that
/// carries the matching `GRIDWIT_TARGET_*` attribute.
template <class Work>
decltype(auto) with_kernel([[maybe_unused]] Kernel wanted, const Work& work) {
#if GRIDWIT_X86_KERNELS
  const Kernel kernel = wanted < best_kernel() ? wanted : best_kernel();
  if (kernel == Kernel::avx512) {
    return work(KernelTag<Kernel::avx512>{});
  }
  if (kernel == Kernel::avx2) {
    return work(KernelTag<Kernel::avx2>{});
  }
#endif
  return work(KernelTag<Kernel::portable>{});
}

}  // namespace detail
}  // namespace gridwit
