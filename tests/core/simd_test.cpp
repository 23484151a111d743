// Every operation of the vector layer, on every kernel, against the same operation on one number.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/detail/simd/dot_product.hpp>
#include <gridwit/detail/simd/mask.hpp>
#include <gridwit/detail/simd/popcount.hpp>
#include <gridwit/detail/simd/words.hpp>

#if GRIDWIT_X86_KERNELS
#include <cpuid.h>
#endif

namespace {

using namespace gridwit;
using namespace gridwit::detail::simd;

template <class T>
using Row = std::array<T, max_bytes / sizeof(T)>;

template <class T>
Row<T> random_row(Random& random) {
  Row<T> row;
  for (T& lane : row) lane = random.below(4) == 0 ? T{} : static_cast<T>(random());
  return row;
}

/// Runs `operation` over random rows, a register at a time, and compares each lane with `expected`.
template <class T>
void check_lanes(const auto& operation, const auto& expected) {
  Random random(1);
  for (const Kernel kernel : supported_kernels()) {
    for (int round = 0; round < 50; ++round) {
      const Row<T> a = random_row<T>(random);
      const Row<T> b = random_row<T>(random);
      Row<T> result{};
      Dispatcher<>{kernel}([&]<Kernel K>(On<K>) GRIDWIT_INLINE_LAMBDA {
        using V = Lanes<T, K>;
        for (std::size_t i = 0; i < result.size(); i += V::size) {
          operation(V::load(&a[i]), V::load(&b[i]), &result[i]);
        }
      });
      Row<T> wanted{};
      std::ranges::transform(a, b, wanted.begin(),
                             [&](T x, T y) { return static_cast<T>(expected(x, y)); });
      CAPTURE(static_cast<int>(kernel));
      REQUIRE(result == wanted);
    }
  }
}

#define CHECK_LANES(T, vectors, numbers)                                                       \
  check_lanes<T>([&]([[maybe_unused]] const auto& a, [[maybe_unused]] const auto& b, auto* to) \
                     GRIDWIT_INLINE_LAMBDA { (vectors).store(to); },                           \
                 [&]([[maybe_unused]] T a, [[maybe_unused]] T b) { return numbers; })

TEST_CASE("A dispatcher runs the kernel that was asked for, within its own limit and the CPU's") {
  const auto which = []<Kernel K>(On<K>) GRIDWIT_INLINE_LAMBDA { return K; };
  for (const Kernel kernel : {Kernel::portable, Kernel::avx2, Kernel::avx512}) {
    CHECK(Dispatcher<>{kernel}(which) == std::min(kernel, best_kernel()));
    CHECK(Dispatcher<Kernel::avx2>{kernel}(which) ==
          std::min({kernel, best_kernel(), Kernel::avx2}));
  }
}

#if GRIDWIT_X86_KERNELS
TEST_CASE("A kernel runs only on a CPU and a system that have all it uses") {
  using gridwit::detail::Cpu;
  // The bits are the compiler's own, not those of our list.
  const Cpu avx2{bit_AVX | bit_FMA | bit_POPCNT, bit_AVX2 | bit_BMI | bit_BMI2, 0, 0x06};
  const Cpu avx512{avx2.c1, avx2.b7 | bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL,
                   bit_AVX512VNNI | bit_AVX512VPOPCNTDQ, 0xE6};
  CHECK(avx2.runs_avx2());
  CHECK(avx512.runs_avx512());
  for (const auto word : {&Cpu::c1, &Cpu::b7, &Cpu::c7, &Cpu::saved}) {
    for (unsigned bit = 1; bit != 0; bit <<= 1U) {
      const auto without = [&](Cpu cpu) {
        cpu.*word &= ~bit;
        return cpu;
      };
      CHECK(without(avx2).runs_avx2() == ((avx2.*word & bit) == 0));
      CHECK(without(avx512).runs_avx512() == ((avx512.*word & bit) == 0));
    }
  }
  CHECK(Cpu::detect().runs_avx2() ==
        (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")));
}
#endif

TEST_CASE("Vectors have the operators of their lanes") {
  CHECK_LANES(std::uint64_t, (a + b) * 3 - (a ^ ~b), (a + b) * 3 - (a ^ ~b));
  CHECK_LANES(std::uint64_t, (a << 5 | b >> 9) & a * b, (a << 5 | b >> 9) & a * b);
  CHECK_LANES(std::uint32_t, a >> (b & 31) ^ a << (b >> 27), a >> (b & 31) ^ a << (b >> 27));
  CHECK_LANES(std::uint32_t, minimum(a, b), std::min(a, b));
  CHECK_LANES(std::int16_t, maximum(a >> 3, b), std::max(a >> 3, int{b}));
}

TEST_CASE("Masks find and keep 64-bit lanes") {
  CHECK_LANES(std::uint64_t, nonzero(a & b & 3), (a & b & 3) != 0 ? UINT64_MAX : 0);
  CHECK_LANES(std::uint64_t, negative(a) & b, a >> 63U == 0 ? 0 : b);
  CHECK_LANES(std::uint64_t, popcount(a), std::popcount(a));
}

TEST_CASE("32-bit lanes multiply widely and look up tables") {
  std::array<std::uint32_t, 64> table{};
  std::ranges::generate(table, [random = Random(2)]() mutable { return random.below(1U << 31U); });
  CHECK_LANES(std::uint32_t, multiply_high(a, b), std::uint64_t{a} * b >> 32U);
  CHECK_LANES(std::uint32_t, gather(table.data(), a & 63), table[a & 63]);
  CHECK_LANES(std::uint32_t, permute(table.data(), a & 15), table[a & 15]);
}

TEST_CASE("A top bit is seen in any lane") {
  for (const Kernel kernel : supported_kernels()) {
    Dispatcher<>{kernel}([]<Kernel K>(On<K>) GRIDWIT_INLINE_LAMBDA {
      using V = Lanes<std::uint32_t, K>;
      for (std::size_t lane = 0; lane <= V::size; ++lane) {
        std::array<std::uint32_t, V::size + 1> words{};
        words.fill(0x7FFFFFFF);
        ++words[lane];
        const bool seen = any_top_bit(V::load(words.data()));
        CHECK(seen == (lane < V::size));
      }
    });
  }
}

TEST_CASE("A dot product takes unsigned inputs and signed weights") {
  // With bit 6 copied from the sign, a weight lies from -64 to 63, as the precondition needs.
  constexpr std::int32_t sixth = 0x40404040;
  check_lanes<std::int32_t>(
      []<class V>(const V& a, const V& b, std::int32_t* to) GRIDWIT_INLINE_LAMBDA {
        V sums = 7;
        add_dot_products(sums, a, (b & ~sixth) | (b >> 1 & sixth));
        sums.store(to);
      },
      [](std::int32_t a, std::int32_t b) {
        const std::int32_t weights = (b & ~sixth) | (b >> 1 & sixth);
        int sum = 7;
        for (int bit = 0; bit < 32; bit += 8) {
          sum += static_cast<std::uint8_t>(a >> bit) * static_cast<std::int8_t>(weights >> bit);
        }
        return sum;
      });
}

}  // namespace
