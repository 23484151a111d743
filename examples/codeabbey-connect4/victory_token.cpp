#include "codeabbey-connect4/victory_token.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <gridwit/core/text.hpp>

#include "codeabbey-connect4/markup.hpp"

namespace codeabbey {
namespace {

constexpr std::size_t min_length = 16;
constexpr std::size_t usual_length = 24;
constexpr int min_different = 8;
constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum Kind : std::size_t { capital, lower, digit, sign };

Kind kind_of(char symbol) {
  if (symbol >= 'A' && symbol <= 'Z') return capital;
  if (symbol >= 'a' && symbol <= 'z') return lower;
  return symbol >= '0' && symbol <= '9' ? digit : sign;
}

/// The chance of `symbol` after `previous` in words and numbers that are run together.
double chance_in_words(char previous, char symbol) {
  // Rough figures. A row for the kind of `previous`, and a column for that of `symbol`.
  constexpr std::array<std::array<double, 4>, 4> next_kind{{{0.30, 0.66, 0.03, 0.01},
                                                            {0.13, 0.82, 0.03, 0.02},
                                                            {0.27, 0.06, 0.65, 0.02},
                                                            {0.45, 0.45, 0.09, 0.01}}};
  // English letters from a to z, in a thousand.
  constexpr std::array letters{78, 17, 35, 40, 125, 20, 20, 35, 73, 2,  10, 42, 27,
                               70, 73, 27, 2,  70,  65, 90, 32, 12, 13, 4,  16, 2};
  const Kind kind = kind_of(symbol);
  const double chance = next_kind.at(kind_of(previous)).at(kind);
  if (kind == sign) return chance / 2;
  if (kind == digit) return chance / 10;
  return chance * letters.at(static_cast<std::size_t>(gridwit::lower_case(symbol) - 'a')) / 1000;
}

/// A likelihood ratio, in bits: above zero if `text` is likelier as words than as random base64.
double evidence_of_words(std::string_view text) {
  double bits = 0;
  for (char previous = '/'; const char symbol : text) {
    bits += std::log2(chance_in_words(previous, symbol) * base64.size());
    previous = symbol;
  }
  return bits;
}

}  // namespace

bool looks_like_a_token(std::string_view text) {
  const std::string_view symbols = text.substr(0, text.find_last_not_of('=') + 1);
  const bool is_base64 = symbols.find_first_not_of(base64) == std::string_view::npos &&
                         text.size() <= symbols.size() + 2;
  if (!is_base64 || text.size() < min_length) return false;

  const auto has = [&](Kind kind) { return std::ranges::count(symbols, kind, kind_of) != 0; };
  const auto different =
      std::ranges::count_if(base64, [&](char c) { return text.find(c) != std::string_view::npos; });
  if (!has(capital) || !has(lower) || different < min_different) return false;

  // Capitals say little in the ratio below, and a short text has too few other letters to tell.
  const auto is_of = [](char symbol, Kind kind) { return kind_of(symbol) == kind; };
  const bool shouts =
      std::search_n(symbols.begin(), symbols.end(), 8, capital, is_of) != symbols.end();
  if (shouts && text.size() < usual_length) return false;

  // At the usual length, names of errors reach 20 bits or more, and one random token in 100,000
  // reaches 12. A shorter text is less likely to be the site's, so less evidence rules it out.
  return evidence_of_words(symbols) < (text.size() >= usual_length ? 12 : 4);
}

std::optional<std::string> possible_victory_token(std::string_view text, const Token& own) {
  constexpr std::string_view key = "end:";
  const std::string plain = without_markup(text);
  const std::string folded = gridwit::lower_case(plain);
  const std::string symbols = std::string(base64) + '=';
  for (std::size_t at = folded.find(key); at != std::string_view::npos;
       at = folded.find(key, at + 1)) {
    std::string_view word = gridwit::trim(std::string_view(plain).substr(at + key.size()));
    word = word.substr(0, word.find_first_not_of(symbols));
    if (word.size() >= min_length && !own.is_echoed_in(word)) return std::string(word);
  }
  return std::nullopt;
}

}  // namespace codeabbey
