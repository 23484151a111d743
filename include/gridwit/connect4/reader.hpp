// Positions as people have them: moves, links, pictures, emoji, Kaggle's JSON and UCI's rows, in
// any mixture. This header needs Boost for the JSON, so connect4.hpp leaves it out.
#pragma once

#include <gridwit/connect4/detail/text/scanner.hpp>
#include <gridwit/connect4/record.hpp>
#include <istream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

namespace gridwit::connect4 {

/// Reads one position after another. It never waits for a line past the end of the position that it
/// returns, so it also serves a conversation over a pipe.
template <Geometry G>
class PositionReader {
 public:
  /// `input` must outlive the reader.
  PositionReader(std::istream& input, const G& geometry, ReadOptions options = {})
      : scanner_(input, geometry, std::move(options)) {}

  /// The next position, or nothing at the end of the input. After an error, which names its line,
  /// the next call goes on behind the text at fault. An error of `LineReader`'s ends the input.
  Expected<std::optional<Record<G>>> try_next();

  /// Throws the error.
  [[nodiscard]] std::optional<Record<G>> next() { return try_next().value(); }

 private:
  detail::Scanner<G> scanner_;
};

// This stands outside its class so that it is not inline. A program can then compile the readers
// once, and declare `extern template class PositionReader<G>;` everywhere else.
template <Geometry G>
Expected<std::optional<Record<G>>> PositionReader<G>::try_next() {
  auto result = scanner_.next();
  if (!result) return {std::nullopt};
  if (!*result) return result->error();
  return {std::move(**result)};
}

/// The position in `text`. It is an error if there is none, or more than one.
template <Geometry G>
Expected<BasicPosition<G>> try_from_text(const G& geometry, std::string_view text,
                                         const ReadOptions& options = {}) {
  std::istringstream input{std::string(text)};
  PositionReader reader(input, geometry, options);
  const auto first = reader.try_next();
  if (!first) return first.error();
  if (!*first) return InputError("the text holds no position");
  const auto second = reader.try_next();
  if (!second) return second.error();
  if (*second) return InputError("the text holds more than one position");
  return (*first)->position;
}

template <Geometry G>
[[nodiscard]] BasicPosition<G> from_text(const G& geometry, std::string_view text,
                                         const ReadOptions& options = {}) {
  return try_from_text(geometry, text, options).value();
}

}  // namespace gridwit::connect4
