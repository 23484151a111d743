// A vector register of any element type and width, with the operators of its element. The other
// headers here add the operations that C++ has no operator for.
//
// Each of those is written plainly for any width, and has overloads for the widths at which one
// instruction does it. The overloads work in place, on references, because the rules for passing a
// register by value differ between instruction sets. Most name the instruction by its built-in, or
// by assembly where GCC and clang differ, as <immintrin.h> takes longer to compile than a solver.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <gridwit/detail/simd/dispatch.hpp>
#include <type_traits>

namespace gridwit::detail::simd {

/// The width of the portable kernel's registers: SSE2, NEON, WebAssembly's SIMD, or a plain word.
#if GRIDWIT_GNU && (defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__))
inline constexpr std::size_t portable_bytes = 16;
#else
inline constexpr std::size_t portable_bytes = 8;
#endif

/// Arrays that vectors run over are padded to a multiple of this.
inline constexpr std::size_t max_bytes = 64;

template <class T>
concept Element = std::is_arithmetic_v<T>;

/// What a vector is made of: the compiler's vector type if it has one, or else an array.
template <Element T, std::size_t Bytes>
struct Register {
  using Type = T[Bytes / sizeof(T)];
};

#if GRIDWIT_GNU
template <Element T, std::size_t Bytes>
requires(Bytes >= 16) struct Register<T, Bytes> {
  using Type [[gnu::vector_size(Bytes)]] = T;
};
#endif

template <Element T, std::size_t Bytes>
using Raw = typename Register<T, Bytes>::Type;

/// Integer lanes wrap around. A number converts to a vector with that number in every lane. As with
/// an `int`, `Vector v;` is unset and `Vector v{};` is zero.
template <Element T, std::size_t Bytes>
struct Vector {
  using Raw = simd::Raw<T, Bytes>;
  static constexpr std::size_t size = Bytes / sizeof(T);

  Raw raw;

  Vector() = default;
  template <Element Number>
  GRIDWIT_INLINE Vector(Number number) {  // NOLINT(google-explicit-constructor)
    broadcast(*this, static_cast<T>(number));
  }

  /// A number for each lane.
  GRIDWIT_INLINE static Vector from_lanes(const std::convertible_to<T> auto&... lanes) {
    static_assert(sizeof...(lanes) == size);
    const Raw all{static_cast<T>(lanes)...};
    Vector vector;
    std::memcpy(&vector.raw, &all, Bytes);
    return vector;
  }

  /// The memory need not be aligned.
  GRIDWIT_INLINE static Vector load(const T* from) {
    Vector vector;
    std::memcpy(&vector.raw, from, Bytes);
    return vector;
  }
  GRIDWIT_INLINE void store(T* to) const { std::memcpy(to, &raw, Bytes); }

  GRIDWIT_INLINE T operator[](std::size_t lane) const { return raw[lane]; }

  /// The same bits, as lanes of another type.
  template <Element Other>
  [[nodiscard]] GRIDWIT_INLINE Vector<Other, Bytes> as() const {
    Vector<Other, Bytes> other;
    std::memcpy(&other.raw, &raw, Bytes);
    return other;
  }

  /// The lower lanes, 0, or the upper, 1.
  [[nodiscard]] GRIDWIT_INLINE auto half(std::size_t which) const {
    Vector<T, Bytes / 2> part;
    std::memcpy(&part.raw, reinterpret_cast<const char*>(&raw) + which * Bytes / 2, Bytes / 2);
    return part;
  }

  [[nodiscard]] GRIDWIT_INLINE T sum() const {
    if constexpr (size == 1) {
      return raw[0];
    } else {
      return (half(0) + half(1)).sum();
    }
  }

// Defines `a op b`, where `b` has the type `B`. The right operand is `whole` for a compiler vector,
// and `lane` for lane i of an array.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GRIDWIT_LANEWISE(op, B, whole, lane)                                  \
  GRIDWIT_INLINE friend Vector operator op(const Vector& a, B b) {            \
    Vector result;                                                            \
    if constexpr (std::is_array_v<Raw>)                                       \
      for (std::size_t i = 0; i < size; ++i) result.raw[i] = T(a[i] op lane); \
    else                                                                      \
      result.raw = a.raw op whole;                                            \
    return result;                                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define GRIDWIT_OPERATOR(op) GRIDWIT_LANEWISE(op, const Vector&, b.raw, b[i])

  GRIDWIT_OPERATOR(+)
  GRIDWIT_OPERATOR(-)
  GRIDWIT_OPERATOR(*)
  GRIDWIT_OPERATOR(&)
  GRIDWIT_OPERATOR(|)
  GRIDWIT_OPERATOR(^)
  /// By one count for all lanes, or by a count for each. A count is below the bits of a lane.
  GRIDWIT_OPERATOR(<<)
  GRIDWIT_OPERATOR(>>)
  GRIDWIT_LANEWISE(<<, std::integral auto, b, b)
  GRIDWIT_LANEWISE(>>, std::integral auto, b, b)

#undef GRIDWIT_OPERATOR
#undef GRIDWIT_LANEWISE

  GRIDWIT_INLINE friend Vector operator~(const Vector& a) { return a ^ ~T{}; }
};

/// One register of kernel `K`.
template <Element T, Kernel K>
using Lanes = Vector<T, K == Kernel::avx512 ? 64
                        : K == Kernel::avx2 ? 32
                                            : portable_bytes>;

template <Element T, std::size_t Bytes>
GRIDWIT_INLINE void broadcast(Vector<T, Bytes>& vector, T number) {
  if constexpr (std::is_array_v<decltype(vector.raw)>) {
    for (T& lane : vector.raw) {
      lane = number;
    }
  } else {
    vector.raw = number - decltype(vector.raw){};
  }
}

// Without the attribute, GCC would fill these registers a lane at a time.
#if GRIDWIT_X86_KERNELS
template <Element T>
GRIDWIT_TARGET_AVX2 inline void broadcast(Vector<T, 32>& vector, T number) {
  vector.raw = number - decltype(vector.raw){};
}
template <Element T>
GRIDWIT_TARGET_AVX512 inline void broadcast(Vector<T, 64>& vector, T number) {
  vector.raw = number - decltype(vector.raw){};
}
#endif

template <Element T, std::size_t Bytes>
GRIDWIT_INLINE Vector<T, Bytes> minimum(const Vector<T, Bytes>& a,
                                        const std::type_identity_t<Vector<T, Bytes>>& b) {
  Vector<T, Bytes> least;
  if constexpr (std::is_array_v<decltype(a.raw)>) {
    for (std::size_t i = 0; i < Bytes / sizeof(T); ++i) {
      least.raw[i] = a[i] < b[i] ? a[i] : b[i];
    }
  } else {
    least.raw = a.raw < b.raw ? a.raw : b.raw;
  }
  return least;
}

template <Element T, std::size_t Bytes>
GRIDWIT_INLINE Vector<T, Bytes> maximum(const Vector<T, Bytes>& a,
                                        const std::type_identity_t<Vector<T, Bytes>>& b) {
  Vector<T, Bytes> most;
  if constexpr (std::is_array_v<decltype(a.raw)>) {
    for (std::size_t i = 0; i < Bytes / sizeof(T); ++i) {
      most.raw[i] = a[i] > b[i] ? a[i] : b[i];
    }
  } else {
    most.raw = a.raw > b.raw ? a.raw : b.raw;
  }
  return most;
}

}  // namespace gridwit::detail::simd
