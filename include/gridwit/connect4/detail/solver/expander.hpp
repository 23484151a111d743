// The vector pass, compiled once for each kernel. The rest of the search is portable code that
// calls it through a pointer.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <gridwit/connect4/detail/solver/expansion.hpp>
#include <gridwit/core/kernel.hpp>

namespace gridwit::connect4::detail {

template <Geometry G>
using Expander = void (*)(const G&, const Question<typename G::Board>&, std::size_t, Children<G>&);

template <Geometry G>
struct Expanders {
  using Asked = Question<typename G::Board>;

  static void portable(const G& geometry, const Asked& question, std::size_t count,
                       Children<G>& children) noexcept {
    Expansion<G, Kernel::portable>::run(geometry, question, count, children);
  }
#if GRIDWIT_X86_KERNELS
  GRIDWIT_TARGET_AVX2 static void avx2(const G& geometry, const Asked& question, std::size_t count,
                                       Children<G>& children) noexcept {
    Expansion<G, Kernel::avx2>::run(geometry, question, count, children);
  }
  GRIDWIT_TARGET_AVX512 static void avx512(const G& geometry, const Asked& question,
                                           std::size_t count, Children<G>& children) noexcept {
    Expansion<G, Kernel::avx512>::run(geometry, question, count, children);
  }
#endif

  /// A run-time geometry stops at AVX2: each kernel for one takes seconds to compile.
  static Expander<G> choose([[maybe_unused]] Kernel wanted) noexcept {
#if GRIDWIT_X86_KERNELS
    const Kernel kernel = std::min(wanted, best_kernel());
    if constexpr (std::default_initializable<G>) {
      if (kernel == Kernel::avx512) {
        return avx512;
      }
    }
    if (kernel != Kernel::portable) {
      return avx2;
    }
#endif
    return portable;
  }
};

}  // namespace gridwit::connect4::detail
