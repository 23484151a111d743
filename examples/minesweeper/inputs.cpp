#include "minesweeper/inputs.hpp"

#include <algorithm>
#include <gridwit/core/text.hpp>
#include <gridwit/mines/field_text.hpp>
#include <gridwit/mines/position_formats.hpp>

#include "common/files.hpp"
#include "common/program.hpp"

namespace minesweeper {

namespace {

namespace mines = gridwit::mines;

template <std::invocable<std::istream&> Read>
auto load(const std::string& path, Read read) {
  cli::InputFile file(path);
  try {
    return read(file);
  } catch (const gridwit::InputError& error) {
    throw gridwit::InputError(file.name() + ": " + error.what());
  }
}

std::optional<mines::Format> format_of(const cli::Arguments& arguments) {
  const auto name = arguments.choice("--format", {"mine", "minesweepr", "matrix"});
  if (!name) {
    return std::nullopt;
  }
  return name == "mine"     ? mines::Format::mine
         : name == "matrix" ? mines::Format::matrix
                            : mines::Format::minesweepr;
}

std::string_view warning_of(mines::Doubt doubt) {
  switch (doubt) {
    case mines::Doubt::dots_may_be_zeros:
      return "'.' is read as a hidden cell and x as a mine; if . is a zero and x is hidden, give "
             "--format "
             "minesweepr";
    case mines::Doubt::row_may_be_header:
      return "the first line is read as a row, but could be a header; if it is, write its x small";
    case mines::Doubt::header_may_be_row: break;
  }
  return "the first line is read as a header, but could be a row; if it is, write * for its mine";
}

}  // namespace

mines::Field load_field(const std::string& path) {
  return load(path, [](std::istream& input) { return mines::read_field(input); });
}

std::variant<mines::View, mines::Field> load_position_or_field(const cli::Arguments& arguments) {
  const std::string& path = arguments.only_operand();
  const auto format = format_of(arguments);
  if (const std::string name = gridwit::lower_case(path);
      name.ends_with(".mbf") || name.ends_with(".abf")) {
    return load_field(path);
  }
  const bool may_be_field = !format && !arguments.has("--mines") && !arguments.has("--density");
  return load(path, [&](std::istream& input) -> std::variant<mines::View, mines::Field> {
    const std::string text = gridwit::read_text(input, mines::max_position_length);
    const auto [view, doubts] = mines::read_position(text, format);
    if (may_be_field && text.find('*') != std::string::npos &&
        std::ranges::none_of(view, mines::is_open)) {
      const auto field = mines::try_read_field(text);
      if (field) {
        return *field;
      }
      if (text.find_first_not_of("*.x0123456789 \n") == std::string::npos) {
        cli::report("each * is read as a known mine, since this is no field: " +
                    std::string(field.error().what()));
      }
    }
    for (const mines::Doubt doubt : doubts) {
      cli::report(warning_of(doubt));
    }
    return view;
  });
}

}  // namespace minesweeper
