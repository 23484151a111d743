// Which cells have refuted which moves: the continuation history of chess programs. In connect four
// a good answer mostly depends on the last move, as when it takes the cell just above.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <vector>

namespace gridwit::connect4::detail {

class Replies {
 public:
  /// Cells are bit numbers. On a large board, those that lie `cells` apart share a record.
  [[nodiscard]] GRIDWIT_INLINE std::int16_t& history(int side, int last_cell, int cell) {
    const auto wrapped = [](int bit) { return static_cast<std::size_t>(bit) % cells; };
    return records_[(static_cast<std::size_t>(side) * cells + wrapped(last_cell)) * cells +
                    wrapped(cell)];
  }

  void clear() noexcept { records_.assign(records_.size(), 0); }

 private:
  static constexpr std::size_t cells = 128;

  std::vector<std::int16_t> records_ = std::vector<std::int16_t>(2 * cells * cells);
};

}  // namespace gridwit::connect4::detail
