// The ways in which `find_seeds` searches.
#pragma once

#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <string_view>

namespace gridwit::mines {

enum class SearchMethod : std::uint8_t {
  /// Seed after seed, each dropped at its first mine on a safe cell.
  seeds,
  /// Along the generator's cycles, where one placement rules out many states at once.
  windows,
};

[[nodiscard]] constexpr std::string_view name_of(SearchMethod method) noexcept {
  return method == SearchMethod::seeds ? "seeds" : "windows";
}

}  // namespace gridwit::mines
