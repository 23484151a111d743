// Cuts an input into positions, of one line or of several, and gives each to its reader.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <gridwit/connect4/detail/text/brackets.hpp>
#include <gridwit/connect4/detail/text/json.hpp>
#include <gridwit/connect4/detail/text/lists.hpp>
#include <gridwit/connect4/detail/text/one_line.hpp>
#include <gridwit/connect4/detail/text/picture_rows.hpp>
#include <istream>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace gridwit::connect4::detail {

template <Geometry G>
class Scanner {
  using Result = Expected<Record<G>>;
  using Kind = Line::Kind;

 public:
  Scanner(std::istream& input, const G& geometry, ReadOptions options)
      : geometry_(geometry), options_(std::move(options)), lines_(input, geometry.width()) {}

  /// The next position or error, or nothing at the end.
  std::optional<Result> next() {
    while (ready_.empty()) {
      const Line* line = lines_.peek(0, Wait::yes);
      if (line == nullptr) return lines_.take_error();
      scan(*line);
    }
    Result result = std::move(ready_.front());
    ready_.pop_front();
    return result;
  }

 private:
  [[nodiscard]] std::size_t height() const { return static_cast<std::size_t>(geometry_.height()); }
  [[nodiscard]] OneLine<G> one_line(std::string_view text) const {
    return {geometry_, options_, text};
  }

  /// An error that has no line of its own gets `line`.
  void give(const Result& result, std::size_t line) {
    const bool placed = result || result.error().place().line != 0;
    ready_.push_back(placed ? result : result.error().on_line(line));
  }

  /// Takes `line`, which is the next, and as many more as belong with it.
  void scan(const Line& line) {
    if (line.kind != Kind::blank && !last_picture_.empty() && is_trim(line, last_picture_)) {
      return lines_.drop();
    }
    last_picture_.clear();
    if (line.kind == Kind::blank ||
        (allows(options_, Format::uci) && is_uci_heading(line.plain, size_of(geometry_)))) {
      return lines_.drop();
    }
    if (!is_digit_row(line)) lone_rows_.clear();
    if (opens_brackets(line, geometry_.width()) ||
        (line.plain.starts_with('[') && !allows(options_, Format::grid))) {
      return scan_brackets(line.number);
    }
    if (allows(options_, Format::grid) && !one_line(line.text).looks_like_uci()) {
      if (const auto top = picture_start(line)) return scan_picture(*top);
      if (is_digit_row(line)) return scan_digit_rows();
    }
    scan_line(line);
  }

  void scan_line(const Line& line) {
    if (line.kind == Kind::names && !line.is_compact_names() && !options_.format) {
      give(InputError("this could name the columns of a picture, but none is next to it" +
                      advice(Format::moves, options_)),
           line.number);
    } else {
      give(one_line(line.text).read(), line.number);
    }
    lines_.drop();
  }

  // ---- Pictures ----

  /// How far ahead a picture's top row is, if `first` is that row or the trim above it.
  std::optional<std::size_t> picture_start(const Line& first) {
    const bool is_moves = first.is_compact_names() && !options_.format;
    for (std::size_t ahead = 0; ahead <= max_trim; ++ahead) {
      const Line* line = lines_.peek(ahead, is_moves ? Wait::no : Wait::yes);
      if (line == nullptr || line->kind == Kind::other) break;
      if (ahead > 0 && !options_.format && line->is_compact_names() && first.kind != Kind::rule) {
        break;
      }
      if (is_moves &&
          (line->kind == Kind::blank || (line->kind == Kind::row && !line->row.compact))) {
        break;
      }
      if (line->kind != Kind::row) continue;
      const bool certain = !line->row.doubtful || options_.format ||
                           (ahead > 0 && digit_rows(ahead).size() >= height());
      return certain ? std::optional(ahead) : std::nullopt;
    }
    return std::nullopt;
  }

  void scan_picture(std::size_t top) {
    lines_.drop(top);
    give_pictures(PictureRows(lines_, geometry_.height(), options_.format.has_value()).take());
  }

  void give_pictures(std::vector<Row> rows) {
    const std::size_t each = rows.size() % height() == 0 ? height() : rows.size();
    for (std::size_t top = 0; top < rows.size(); top += each) {
      give(board_record(position_of(geometry_, std::span(rows).subspan(top, each)),
                        options_.first_column),
           rows[top].line);
    }
    last_picture_ = std::move(rows);
    lone_rows_.clear();
  }

  // ---- Rows of bare digits, which could be a grid or a position each ----

  [[nodiscard]] bool is_digit_row(const Line& line) const {
    return line.kind == Kind::row && line.row.doubtful && !line.row.number &&
           line.row.width() == geometry_.width();
  }

  /// The digit rows that have already come, from `ahead` on. Blank lines may part them.
  std::vector<const Line*> digit_rows(std::size_t ahead) {
    std::vector<const Line*> run;
    for (std::size_t blanks = 0; run.size() < max_stacked * height() && blanks <= max_trim;
         ++ahead) {
      const Line* line = lines_.peek(ahead, Wait::no);
      if (line == nullptr || (line->kind != Kind::blank && !is_digit_row(*line))) break;
      blanks = line->kind == Kind::blank ? blanks + 1 : 0;
      if (blanks == 0) run.push_back(line);
    }
    return run;
  }

  /// Whether `rows` make a board with discs on it, even if upside down.
  [[nodiscard]] bool is_board(std::vector<Row> rows) const {
    const auto upright = position_of(geometry_, rows);
    std::ranges::reverse(rows);
    return upright ? upright->ply() > 0 : position_of(geometry_, rows).has_value();
  }

  /// The next rows are a grid if they have column names or a frame under them, or if some is no
  /// position by itself. They are positions if together they make no board. If they could be
  /// either, they are refused.
  void scan_digit_rows() {
    const std::vector<const Line*> run = digit_rows(0);
    if (run.size() < height()) return scan_lone_row();
    std::vector<Row> rows;
    bool each_reads = true;
    for (const Line* line : std::span(run).first(height())) {
      rows.push_back(line->row);
      each_reads = each_reads && one_line(line->text).read();
    }
    const auto lines_to = [&](const Line* last) { return last->number + 1 - run.front()->number; };
    const Line* below = lines_.peek(lines_to(run.back()), Wait::no);
    const bool has_trim = below != nullptr && is_trim(*below, rows);
    const bool could_be_grid = is_board(rows);
    const bool is_grid = run.size() == height()
                             ? has_trim || !each_reads
                             : run.size() % height() == 0 && could_be_grid && !each_reads;
    if (is_grid) {
      lines_.drop(lines_to(run[height() - 1]));
      return give_pictures(std::move(rows));
    }
    if (!could_be_grid) return scan_lone_row();
    // A rest that is too short to be another grid is more likely the foot of this one.
    const Line* last = run.size() < 2 * height() ? run.back() : run[height() - 1];
    give(grid_or_lines(rows.front(), last->number), rows.front().line);
    lines_.drop(lines_to(last));
    lone_rows_.clear();
  }

  [[nodiscard]] InputError grid_or_lines(const Row& top, std::size_t last_line) const {
    return input_error("lines ", top.line, " to ", last_line,
                       " could be one board or a position each", advice(Format::grid, options_),
                       advice(top.compact ? Format::moves : Format::state, options_));
  }

  /// Reads a digit row as a position. If the rows of a grid come slowly, each is answered before
  /// the next is seen, so the mistake can only be reported after the last.
  void scan_lone_row() {
    const Line& line = *lines_.peek(0, Wait::yes);
    const Result result = one_line(line.text).read();
    give(result || !is_among('0', line.row.cells)
             ? result
             : with_advice(result.error(), advice(Format::grid, options_)),
         line.number);
    if (lone_rows_.size() == height()) lone_rows_.erase(lone_rows_.begin());
    lone_rows_.push_back(line.row);
    if (lone_rows_.size() == height() && is_board(lone_rows_)) {
      give(grid_or_lines(lone_rows_.front(), line.number), line.number);
      lone_rows_.clear();
    }
    lines_.drop();
  }

  // ---- JSON and lists ----

  void scan_brackets(std::size_t first_line) {
    const auto text = Brackets().take(lines_);
    if (!text) return give(text.error(), first_line);
    if (!is_among('{', *text)) return give(read_list(geometry_, options_, *text), first_line);
    if (!allows(options_, Format::kaggle)) {
      return give(InputError("JSON is not the format that was asked for"), first_line);
    }
    for (const auto& position : observations_in(geometry_, *text)) {
      const std::size_t within = position ? 0 : position.error().place().line;
      const std::size_t line = first_line + (std::max)(within, std::size_t{1}) - 1;
      give(position ? board_record(position, FirstColumn::zero) : position.error().on_line(line),
           line);
    }
  }

  G geometry_;
  ReadOptions options_;
  Lines lines_;
  std::deque<Result> ready_;
  std::vector<Row> last_picture_;  // while only its trim has followed it
  std::vector<Row> lone_rows_;     // the latest digit rows that were read as a position each
};

}  // namespace gridwit::connect4::detail
