#include "minesweeper/inputs.hpp"

#include <gridwit/core/text.hpp>
#include <gridwit/mines/field_file.hpp>
#include <gridwit/mines/position_file.hpp>

#include "common/files.hpp"

namespace minesweeper {

namespace {

template <std::invocable<std::istream&> Read>
auto load(const std::string& path, Read read) {
  cli::InputFile file(path);
  try {
    return read(file);
  } catch (const gridwit::InputError& error) {
    throw gridwit::InputError(file.name() + ": " + error.what());
  }
}

}  // namespace

gridwit::mines::Field load_field(const std::string& path) {
  return load(path, [](std::istream& input) { return gridwit::mines::read_mbf(input); });
}

gridwit::mines::View load_position(const std::string& path) {
  const std::string name = gridwit::lower_case(path);
  if (name.ends_with(".mbf") || name.ends_with(".abf")) {
    const gridwit::mines::Field field = load_field(path);
    return gridwit::mines::View(field.size(), field.mines());
  }
  return load(path, [](std::istream& input) { return gridwit::mines::read_view(input); });
}

}  // namespace minesweeper
