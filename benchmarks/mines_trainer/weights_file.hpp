// The network as the text of gridwit/mines/detail/guess/weights.hpp, and back.
#pragma once

#include <gridwit/core/line_reader.hpp>
#include <gridwit/core/text.hpp>
#include <iomanip>
#include <sstream>
#include <string>

#include "optimiser.hpp"

namespace mines_trainer {

inline constexpr std::string_view weights_start = "inline constexpr Network trained_network{";

inline std::string write_weights(const Network& network) {
  constexpr std::size_t per_line = 10;
  std::ostringstream out;
  out << "// The value network's weights. Written by benchmarks/mines_train.cpp; do not edit.\n"
         "#pragma once\n\n#include <gridwit/mines/detail/guess/network.hpp>\n\n"
         "namespace gridwit::mines::detail {\n\n// clang-format off\n"
      << weights_start << std::fixed << std::setprecision(4);
  bool is_bias = true;
  for (const std::span<const float> run : parameters_of(network)) {
    out << (is_bias ? "\n{{" : ", {");
    for (std::size_t index = 0; index < run.size(); ++index) {
      out << (index % per_line == 0 ? "\n" : "") << run[index] << "F,";
    }
    out << (is_bias ? "\n}" : "\n}},");
    is_bias = !is_bias;
  }
  out << "\n};\n// clang-format on\n\n}  // namespace gridwit::mines::detail\n";
  return out.str();
}

inline Network read_weights(std::istream& input) {
  std::string text = gridwit::read_text(input, 1'000'000);
  text.erase(0, text.find(weights_start));
  text.erase(0, weights_start.size());
  const auto numbers = gridwit::words(std::string_view(text).substr(0, text.find(';')), "{}, F\n");
  if (numbers.size() != sizeof(Network) / sizeof(float)) {
    throw gridwit::InputError("the file does not hold the weights of a network of this shape");
  }
  Network network{};
  std::size_t next = 0;
  for (const std::span<float> run : parameters_of(network)) {
    for (float& parameter : run) {
      parameter = std::stof(std::string(numbers[next++]));
    }
  }
  return network;
}

}  // namespace mines_trainer
