// Takes a user's game into the AVX2 kernel. GCC ignores `flatten` on a function that is itself
// always inlined, so the attribute has to stand on the kernel's own function.
#pragma once

#include <gridwit/detail/simd/dispatch.hpp>

namespace gridwit::detail::simd {

#if GRIDWIT_X86_KERNELS
template <class Loop>
concept calls_a_game = Loop::GameRules::calls_a_game;

GRIDWIT_TARGET_AVX2 GRIDWIT_FLATTEN GRIDWIT_NOINLINE auto run(On<Kernel::avx2> on,
                                                              calls_a_game auto loop,
                                                              auto... arguments) {
  return loop(on, arguments...);
}
#endif

}  // namespace gridwit::detail::simd
