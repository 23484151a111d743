// The network as the text of gridwit/mines/detail/guess/weights.hpp, and back. The code for a
// parameter is described in trained_network.hpp, beside that file.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <gridwit/core/line_reader.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/mines/detail/guess/trained_network.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace mines_trainer {

using gridwit::mines::detail::Network;
using gridwit::mines::detail::Parameters;
using gridwit::mines::detail::WeightCode;

/// No sound run comes near this, and the code for a larger parameter would not fit a line.
inline constexpr float max_parameter = 100;

/// The text of one parameter, rounded to four places. Throws an `InputError` past `max_parameter`.
inline std::string encode(float parameter) {
  if (!(std::abs(parameter) <= max_parameter)) {
    throw gridwit::InputError("a weight has grown to " + std::to_string(parameter) +
                              ": train with a lower --rate");
  }
  const auto letter = [](long digit) {
    return static_cast<char>('$' + digit + ('$' + digit >= '\\' ? 1 : 0));
  };
  long code = 2 * std::lround(std::abs(double{parameter}) * WeightCode::units_in_one) +
              (std::signbit(parameter) ? 1 : 0);
  std::string text;
  while (code >= WeightCode::carry_unit) {
    const long carries =
        std::min<long>(code / WeightCode::carry_unit, WeightCode::base - WeightCode::first_carry);
    text += letter(WeightCode::first_carry + carries - 1);
    code -= carries * WeightCode::carry_unit;
  }
  return text + letter(code / WeightCode::base) + letter(code % WeightCode::base);
}

inline std::string write_weights(const Network& network) {
  // MSVC takes 16,380 bytes in a literal. Pieces stay apart, as it also limits joined ones.
  constexpr std::size_t line_length = 98;
  constexpr std::size_t lines_in_piece = 100;
  const auto parameters = std::bit_cast<Parameters>(network);
  std::vector<std::string> lines(1);
  for (const float parameter : parameters) {
    const std::string code = encode(parameter);
    if (lines.back().size() + code.size() > line_length) {
      lines.emplace_back();
    }
    lines.back() += code;
  }
  std::string text =
      "// The value network's parameters, in the code that trained_network.hpp reads.\n"
      "// Written by benchmarks/mines_train.cpp; do not edit.\n"
      "#pragma once\n\n#include <array>\n\nnamespace gridwit::mines::detail {\n\n"
      "inline constexpr unsigned weight_count = " +
      std::to_string(parameters.size()) +
      ";\n\n// clang-format off\ninline constexpr std::array weight_pieces{\n";
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const bool ends_piece = (index + 1) % lines_in_piece == 0 || index + 1 == lines.size();
    text += (index % lines_in_piece == 0 ? "R\"(\n" : "") + lines[index];
    text += ends_piece ? ")\",\n" : "\n";
  }
  return text + "};\n// clang-format on\n\n}  // namespace gridwit::mines::detail\n";
}

/// The parameters in the raw string literals of a header.
inline std::vector<float> coded_parameters(std::string_view text) {
  const auto is_digit = [](char letter) {
    return letter >= '$' && letter <= '~' && letter != '\\';
  };
  std::vector<float> parameters;
  bool in_piece = false;
  for (std::string_view line : gridwit::words(text, "\n")) {
    if (!in_piece) {
      in_piece = line == "R\"(";
      continue;
    }
    in_piece = !line.ends_with(")\",");
    line.remove_suffix(in_piece ? 0 : 3);
    // The two zeros give a code that has been cut short an end.
    const std::string padded = std::string(line) + "$$";
    const char* const end = padded.data() + line.size();
    const char* next = padded.data();
    const bool sound = line.size() < 1000 && std::ranges::all_of(line, is_digit);
    while (sound && next < end) {
      parameters.push_back(gridwit::mines::detail::read_parameter(next));
    }
    if (next != end) {
      throw gridwit::InputError("the weights are damaged at " + gridwit::quote(line, 20));
    }
  }
  return parameters;
}

/// The parameters of a header that lists them as decimal numbers, from the `{` of the list on.
inline std::vector<float> decimal_parameters(std::string_view list) {
  std::vector<float> parameters;
  for (const std::string_view word : gridwit::words(list.substr(0, list.find(';')), "{}, F\n")) {
    parameters.push_back(static_cast<float>(gridwit::parse_real(word, "a weight")));
  }
  return parameters;
}

/// Reads a header in either form. Throws an `InputError` if it is in neither.
inline Network read_weights(std::istream& input) {
  constexpr std::string_view decimal_opener = "inline constexpr Network trained_network";
  const std::string text = gridwit::read_text(input, 1'000'000);
  const std::size_t opener = text.find(decimal_opener);
  const std::vector<float> found =
      opener == std::string::npos
          ? coded_parameters(text)
          : decimal_parameters(std::string_view(text).substr(opener + decimal_opener.size()));
  Parameters parameters{};
  if (found.size() != parameters.size()) {
    throw gridwit::InputError("the file does not hold the weights of a network of this shape");
  }
  std::ranges::copy(found, parameters.begin());
  return std::bit_cast<Network>(parameters);
}

}  // namespace mines_trainer
