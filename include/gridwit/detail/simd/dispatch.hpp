// The one seam between a kernel chosen at run time and code compiled for it. A hot loop is a
// generic lambda, which is compiled once for each kernel, with that kernel's instructions:
//
//     const Dispatcher dispatch(options.kernel);
//     dispatch([&]<Kernel K>(On<K>) GRIDWIT_INLINE_LAMBDA {
//       using Words = Lanes<std::uint32_t, K>;
//       for (std::size_t i = 0; i < count; i += Words::size) {
//         (Words::load(from + i) * 3).store(to + i);
//       }
//     });
//
// The instructions reach only what is inlined, so whatever the loop calls with vectors must be
// GRIDWIT_INLINE, and no vector may cross the seam.
#pragma once

#include <gridwit/core/kernel.hpp>

namespace gridwit::detail::simd {

/// Tells a loop which kernel it is being compiled for.
template <Kernel K>
struct On {};

/// Calls `loop(on, arguments...)` in a function of its own that is compiled for that kernel. A
/// recursive loop calls itself through here. The loop and its arguments go by value, in registers.
GRIDWIT_NOINLINE auto run(On<Kernel::portable> on, auto loop, auto... arguments) {
  return loop(on, arguments...);
}

#if GRIDWIT_X86_KERNELS
GRIDWIT_TARGET_AVX2 GRIDWIT_NOINLINE auto run(On<Kernel::avx2> on, auto loop, auto... arguments) {
  return loop(on, arguments...);
}

GRIDWIT_TARGET_AVX512 GRIDWIT_NOINLINE auto run(On<Kernel::avx512> on, auto loop,
                                                auto... arguments) {
  return loop(on, arguments...);
}
#endif

/// Runs loops on the kernel that was asked for, or on the best below it that the CPU has. Loops
/// that gain nothing past `Widest` are not compiled for more.
template <Kernel Widest = Kernel::avx512>
class Dispatcher {
 public:
  explicit Dispatcher(Kernel wanted) {
    const Kernel best = best_kernel() < Widest ? best_kernel() : Widest;
    kernel_ = wanted < best ? wanted : best;
  }

  [[nodiscard]] Kernel kernel() const { return kernel_; }

  GRIDWIT_INLINE auto operator()(const auto& loop, auto... arguments) const {
#if GRIDWIT_X86_KERNELS
    if constexpr (Widest == Kernel::avx512) {
      if (kernel_ == Kernel::avx512) {
        return run(On<Kernel::avx512>{}, loop, arguments...);
      }
    }
    if (kernel_ == Kernel::avx2) {
      return run(On<Kernel::avx2>{}, loop, arguments...);
    }
#endif
    return run(On<Kernel::portable>{}, loop, arguments...);
  }

 private:
  Kernel kernel_;
};

}  // namespace gridwit::detail::simd
