// What the compiler offers, with a standard fallback for each extension. Every header comes here
// before its own code.
//
// Define GRIDWIT_PORTABLE to leave out the x86 kernels, and GRIDWIT_NO_INT128 to do without
// the compiler's 128-bit integer.
#pragma once

#if __cplusplus <= 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#error "gridwit needs C++20: compile with -std=c++20 (MSVC: /std:c++20), or choose C++20 on a judge"
// A compiler goes on after #error, into hundreds more. It stops at a header that does not exist.
#include <gridwit_needs_cxx20>
#endif

// GCC's attributes, built-ins and vector types, which clang has too. The tests define this as 0 to
// compile what MSVC would.
#ifndef GRIDWIT_GNU
#ifdef __GNUC__
#define GRIDWIT_GNU 1
#else
#define GRIDWIT_GNU 0
#endif
#endif

#if GRIDWIT_GNU && defined(__SIZEOF_INT128__) && !defined(GRIDWIT_NO_INT128)
#define GRIDWIT_INT128 1
#else
#define GRIDWIT_INT128 0
#endif

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define GRIDWIT_EXCEPTIONS 1
#else
#define GRIDWIT_EXCEPTIONS 0
#endif

// GRIDWIT_INLINE code is compiled as part of its caller, and so for the caller's instruction set.
// Below a `#pragma GCC target`, GCC refuses to inline it into implicit functions, headers that came
// above the pragma, and hidden friends that have no attribute.
//
// GRIDWIT_INLINE_LAMBDA does the same for a lambda, and goes after its parameters. GRIDWIT_COLD is
// for the making of errors, which is then compiled small and quickly. GRIDWIT_FLATTEN inlines all
// that a function calls, which takes a user's code into the kernel too.
#if GRIDWIT_GNU
#define GRIDWIT_INLINE_LAMBDA __attribute__((always_inline))
#define GRIDWIT_NOINLINE __attribute__((noinline))
#define GRIDWIT_COLD __attribute__((cold, noinline))
#define GRIDWIT_FLATTEN __attribute__((flatten))
#define GRIDWIT_UNROLL _Pragma("GCC unroll 16")
#else
#define GRIDWIT_INLINE_LAMBDA
#define GRIDWIT_NOINLINE
#define GRIDWIT_COLD
#define GRIDWIT_FLATTEN
#define GRIDWIT_UNROLL
#endif
#define GRIDWIT_INLINE GRIDWIT_INLINE_LAMBDA inline

namespace gridwit::detail {

/// Starts to load the cache line that holds `address`.
GRIDWIT_INLINE void prefetch([[maybe_unused]] const void* address) {
#if GRIDWIT_GNU
  __builtin_prefetch(address);
#endif
}

}  // namespace gridwit::detail
