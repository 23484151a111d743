// A match's finished pairs as text, so that it can be continued: a line that says which match it
// is, and then a line for each pair, such as `WD`.
#pragma once

#include <gridwit/core/text.hpp>
#include <gridwit/search/elo.hpp>
#include <istream>
#include <string>
#include <string_view>
#include <utility>

namespace arena {

using gridwit::search::Outcome;
using gridwit::search::Tally;

class Record {
 public:
  explicit Record(std::string title) : title_(std::move(title)) {}

  /// Takes the pairs in `saved`. Throws `InputError` unless that is a record of the same match.
  void resume(std::istream& saved) {
    gridwit::LineReader lines(saved);
    if (const auto title = lines.next(); title && gridwit::trim(*title) != title_) {
      throw gridwit::InputError("the record is of another match: " + gridwit::quote(*title, 200));
    }
    while (const auto line = lines.next()) {
      const std::string pair = gridwit::lower_case(gridwit::trim(*line));
      if (pair.size() == 2 && pair.find_first_not_of("ldw") == std::string::npos) {
        const auto outcome = [](char c) { return Outcome(std::string_view("ldw").find(c)); };
        add(outcome(pair[0]), outcome(pair[1]));
      } else if (!pair.empty()) {
        throw gridwit::InputError("a pair is two of W, D and L, not " + gridwit::quote(*line),
                                  {lines.line_number()});
      }
    }
  }

  void add(Outcome first, Outcome second) {
    constexpr std::string_view letters = "LDW";
    tally_.add(first, second);
    for (const Outcome outcome : {first, second}) {
      pairs_ += letters[static_cast<std::size_t>(outcome)];
    }
    pairs_ += '\n';
  }

  [[nodiscard]] const Tally& tally() const noexcept { return tally_; }
  [[nodiscard]] std::string text() const { return title_ + '\n' + pairs_; }

 private:
  std::string title_;
  std::string pairs_;
  Tally tally_;
};

}  // namespace arena
