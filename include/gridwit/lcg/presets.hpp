// The generators that real platforms ship.
#pragma once

#include <array>
#include <gridwit/lcg/generator.hpp>

namespace gridwit::lcg {

inline constexpr Generator minstd0{.recurrence = {16807, 0, Modulus(2147483647)},
                                   .seeding = Seeding::nonzero_state,
                                   .platform = Platform::libstdcxx,
                                   .name = "minstd0",
                                   .origin = "C++ std::minstd_rand0"};

inline constexpr Generator minstd{.recurrence = {48271, 0, Modulus(2147483647)},
                                  .seeding = Seeding::nonzero_state,
                                  .platform = Platform::libstdcxx,
                                  .name = "minstd",
                                  .origin = "C++ std::minstd_rand"};

/// The same engines under LLVM's standard library, which is that of macOS, Android and Emscripten.
/// They differ only in bounded numbers and shuffles, and are not among `presets`.
inline constexpr Generator minstd0_libcxx{.recurrence = minstd0.recurrence,
                                          .seeding = Seeding::nonzero_state,
                                          .platform = Platform::libcxx,
                                          .name = "minstd0-libc++",
                                          .origin = "C++ std::minstd_rand0 under libc++"};

inline constexpr Generator minstd_libcxx{.recurrence = minstd.recurrence,
                                         .seeding = Seeding::nonzero_state,
                                         .platform = Platform::libcxx,
                                         .name = "minstd-libc++",
                                         .origin = "C++ std::minstd_rand under libc++"};

inline constexpr Generator msvc{.recurrence = {214013, 2531011, Modulus::power_of_two(32)},
                                .output_bits = BitRange{30, 16},
                                .name = "msvc",
                                .origin = "Microsoft C rand()"};

inline constexpr Generator glibc0{.recurrence = {1103515245, 12345, Modulus::power_of_two(31)},
                                  .seeding = Seeding::nonzero_seed,
                                  .name = "glibc0",
                                  .origin = "glibc random() with an 8-byte state"};

inline constexpr Generator ansi{.recurrence = {1103515245, 12345, Modulus::power_of_two(32)},
                                .output_bits = BitRange{30, 16},
                                .name = "ansi",
                                .origin = "the C standard's sample rand()"};

inline constexpr Generator borland{.recurrence = {22695477, 1, Modulus::power_of_two(32)},
                                   .output_bits = BitRange{30, 16},
                                   .name = "borland",
                                   .origin = "Borland C rand()"};

inline constexpr Generator delphi{.recurrence = {134775813, 1, Modulus::power_of_two(32)},
                                  .name = "delphi",
                                  .origin = "Delphi Random"};

inline constexpr Generator drand48{.recurrence = {0x5DEECE66D, 11, Modulus::power_of_two(48)},
                                   .output_bits = BitRange{47, 17},
                                   .seeding = Seeding::srand48,
                                   .platform = Platform::drand48,
                                   .name = "drand48",
                                   .origin = "POSIX drand48() and lrand48(), Perl rand"};

inline constexpr Generator java{.recurrence = {0x5DEECE66D, 11, Modulus::power_of_two(48)},
                                .output_bits = BitRange{47, 16},
                                .seeding = Seeding::java,
                                .platform = Platform::java,
                                .name = "java",
                                .origin = "java.util.Random"};

inline constexpr Generator ranqd1{.recurrence = {1664525, 1013904223, Modulus::power_of_two(32)},
                                  .name = "ranqd1",
                                  .origin = "Numerical Recipes"};

inline constexpr Generator mmix{
    .recurrence = {6364136223846793005, 1442695040888963407, Modulus::power_of_two(64)},
    .name = "mmix",
    .origin = "Knuth's MMIX"};

inline constexpr Generator pokemon3{.recurrence = {0x41C64E6D, 0x6073, Modulus::power_of_two(32)},
                                    .output_bits = BitRange{31, 16},
                                    .name = "pokemon3",
                                    .origin = "third-generation Pokemon games"};

inline constexpr Generator randu{
    .recurrence = {65539, 0, Modulus::power_of_two(31)}, .name = "randu", .origin = "IBM RANDU"};

inline constexpr std::array presets{minstd0, minstd, msvc,   glibc0, ansi,     borland, delphi,
                                    drand48, java,   ranqd1, mmix,   pokemon3, randu};

}  // namespace gridwit::lcg
