// The parts of the subcommands that go past 64 bits, or work out constants. They alone need Boost.
#pragma once

#include <optional>
#include <string>

#include "common/options.hpp"

namespace lcg_program {

/// `text`, with its constants reduced if they are an `A,C,M` whose modulus fits 64 bits.
[[nodiscard]] std::string reduced_constants(std::string_view text);

/// Whether `--generator` is an `A,C,M` that only the wide commands can take.
[[nodiscard]] bool is_wide(const cli::Arguments& arguments);

/// For the other commands: says why such a generator cannot be taken.
[[noreturn]] void refuse_wide(const cli::Arguments& arguments);

cli::Exit generate_wide(const cli::Arguments& arguments);
cli::Exit recover_wide(const cli::Arguments& arguments);

/// What can be said of the constants behind some values.
struct ConstantsReport {
  /// For stdout. Empty if nothing fits, or nothing better than chance.
  std::string line{};
  /// For stderr.
  std::string note{};
  bool is_sure = false;
  /// Whether a limit ended the search.
  bool stopped = false;
};

/// Whether an option of `identify` asks for constants, in place of presets.
[[nodiscard]] bool asks_for_constants(const cli::Arguments& arguments);

/// Nothing if the values cannot be states, unless `asks_for_constants`, when that is an error.
[[nodiscard]] std::optional<ConstantsReport> work_out_constants(const cli::Arguments& arguments,
                                                                std::string_view text);

}  // namespace lcg_program
