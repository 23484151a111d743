// Finds where a picture ends. It waits for lines while rows are missing. After that it looks only
// at lines that have already come, which is enough to tell a picture that is too tall.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/detail/text/lines.hpp>
#include <span>
#include <vector>

namespace gridwit::connect4::detail {

/// Pictures may be stacked with nothing between them. So many are taken at a time.
inline constexpr std::size_t max_stacked = 16;
/// The most lines of frame, names and blanks that may stand between two rows, or above the first.
inline constexpr std::size_t max_trim = 8;

/// Whether `row` is a frame's edge that happens to have a dash for each column. It is, if the
/// `others` draw their empty cells in another way.
[[nodiscard]] inline bool is_edge(const Row& row, std::span<const Row> others) {
  const char dash = row.cells.front();
  return is_among(dash, "-_") && is_made_of(row.cells, {&dash, 1}) &&
         std::ranges::any_of(others, [&](const Row& other) {
           return !is_among(dash, other.cells) && has_any_of(other.cells, ".0WK");
         });
}

/// Whether `line`, next to `rows`, is part of their frame or names their columns.
[[nodiscard]] inline bool is_trim(const Line& line, std::span<const Row> rows) {
  if (line.kind == Line::Kind::row) return is_edge(line.row, rows);
  if (line.is_compact_names()) return !rows.empty() && rows.front().compact;
  return line.kind == Line::Kind::rule || line.kind == Line::Kind::names;
}

class PictureRows {
 public:
  /// With `only_pictures`, no row is doubtful.
  PictureRows(Lines& lines, int height, bool only_pictures)
      : lines_(&lines), height_(static_cast<std::size_t>(height)), only_pictures_(only_pictures) {}

  /// Takes the rows of a picture, or of several. Precondition: the next line is a row.
  std::vector<Row> take() && {
    take_row(0);
    bool spaced_out = false;  // as when there is a rule under each row
    while (rows_.size() < max_stacked * height_) {
      const Wait wait = is_whole() ? Wait::no : Wait::yes;
      const std::size_t gap = gap_length(wait);
      if (!continues(lines_->peek(gap, wait))) break;
      if (rows_.size() == 1) spaced_out = gap > 0;
      if (gap > 0 && ((is_whole() && !spaced_out) || is_whole_picture_at(gap))) break;
      take_row(gap);
    }
    return std::move(rows_);
  }

 private:
  [[nodiscard]] bool is_whole() const { return rows_.size() % height_ == 0; }

  void take_row(std::size_t ahead) {
    const Row row = lines_->peek(ahead, Wait::yes)->row;
    lines_->drop(ahead + 1);
    std::erase_if(rows_, [&](const Row& above) { return is_edge(above, {&row, 1}); });
    rows_.push_back(row);
  }

  [[nodiscard]] std::size_t gap_length(Wait wait) const {
    std::size_t gap = 0;
    for (; gap < max_trim; ++gap) {
      const Line* line = lines_->peek(gap, wait);
      if (line == nullptr || (line->kind != Line::Kind::blank && !is_trim(*line, rows_))) break;
    }
    return gap;
  }

  [[nodiscard]] bool continues(const Line* line) const {
    if (line == nullptr || line->kind != Line::Kind::row) return false;
    const Row& above = rows_.back();
    if (is_whole() && line->row.width() != above.width()) return false;
    if (!line->row.doubtful || only_pictures_) return true;
    return line->row.width() == above.width() && !above.framed &&
           line->row.compact == above.compact && (!is_whole() || has_any_of(above.cells, "012"));
  }

  [[nodiscard]] bool is_whole_picture_at(std::size_t ahead) const {
    for (std::size_t i = ahead; i < ahead + height_; ++i) {
      const Line* line = lines_->peek(i, Wait::no);
      if (line == nullptr || line->kind != Line::Kind::row) return false;
    }
    return true;
  }

  Lines* lines_;
  std::size_t height_;
  bool only_pictures_;
  std::vector<Row> rows_;
};

}  // namespace gridwit::connect4::detail
