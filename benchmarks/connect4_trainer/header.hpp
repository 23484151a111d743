// A network as a header, like those in `gridwit/connect4/weights/`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/network.hpp>
#include <gridwit/core/text.hpp>
#include <string>
#include <string_view>

#include "common/files.hpp"

namespace trainer {

struct Header {
  gridwit::Size size;
  std::string letters;
  gridwit::connect4::NetworkSize network{gridwit::connect4::NetworkSize::standard};
};

namespace detail {

inline constexpr std::string_view size_opener = "struct Weights<FixedGeometry<";
inline constexpr std::string_view large_mark = ", NetworkSize::large";
inline constexpr std::string_view letters_opener = "R\"(";
inline constexpr std::string_view letters_closer = ")\";";
inline constexpr std::string_view literal_joint = ")\" R\"(";

inline std::string_view between(std::string_view text, std::string_view opener,
                                std::string_view closer) {
  const std::size_t start = text.find(opener);
  const std::size_t stop = text.find(closer, std::min(start, text.size()) + opener.size());
  if (stop == std::string_view::npos) {
    throw gridwit::InputError("this is not a header that the trainer wrote");
  }
  return text.substr(start + opener.size(), stop - start - opener.size());
}

}  // namespace detail

[[nodiscard]] inline std::string to_text(const Header& header) {
  constexpr std::size_t line_length = 96;
  constexpr std::size_t literal_length = 160 * line_length;  // MSVC takes 16,380 bytes in one.
  const bool large = header.network == gridwit::connect4::NetworkSize::large;
  std::string text = (large ? "// The large network for " : "// The network for ") +
                     to_string(header.size) +
                     ", written by benchmarks/connect4_trainer. Do not edit.\n"
                     "#pragma once\n\n"
                     "#include <gridwit/connect4/network.hpp>\n"
                     "#include <string_view>\n\n"
                     "namespace gridwit::connect4 {\n\n"
                     "template <>\n";
  text += std::string(detail::size_opener) + std::to_string(header.size.width) + ", " +
          std::to_string(header.size.height) + '>';
  (text += large ? detail::large_mark : "") += "> {\n";
  text += "  // clang-format off\n";
  text += "  static constexpr std::string_view letters = " + std::string(detail::letters_opener);
  for (std::size_t start = 0; start < header.letters.size(); start += line_length) {
    text += start > 0 && start % literal_length == 0 ? detail::literal_joint : "";
    text += "\n" + header.letters.substr(start, line_length);
  }
  return text + std::string(detail::letters_closer) +
         "\n  // clang-format on\n};\n\n}  // namespace gridwit::connect4\n";
}

/// Throws `InputError` if the file is no such header.
[[nodiscard]] inline Header read_header(const std::string& path) {
  cli::InputFile file(path);
  try {
    const std::string text = gridwit::read_text(file, std::size_t{1} << 20U);
    std::string size(detail::between(text, detail::size_opener, ">"));
    std::ranges::replace(size, ',', 'x');
    std::string letters(detail::between(text, detail::letters_opener, detail::letters_closer));
    // No letter is a quotation mark, so nothing else can pass for a joint.
    while (letters.find(detail::literal_joint) != std::string::npos) {
      letters.erase(letters.find(detail::literal_joint), detail::literal_joint.size());
    }
    using gridwit::connect4::NetworkSize;
    const bool large = text.find(detail::large_mark) != std::string::npos;
    return {gridwit::parse_size(size), letters, large ? NetworkSize::large : NetworkSize::standard};
  } catch (const gridwit::InputError& error) {
    throw gridwit::InputError(file.name() + ": " + error.what());
  }
}

}  // namespace trainer
