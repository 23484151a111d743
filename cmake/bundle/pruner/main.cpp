// pruner plain|compact|minify INPUT OUTPUT [HEADER...]
//
// Copies a bundle without the declarations that neither its program nor the headers can reach.
// prune.cmake compiles and runs it. It is standard C++ alone, and works in these steps:
//
//   tokens.hpp, source.hpp   split the text, and pair its brackets
//   outline.hpp, tree.hpp    find the declarations of the library headers
//   rules.hpp                say what would make each one needed
//   reachability.hpp         follow the names that are mentioned, from the program's own code on
//   survey.hpp               tell gridwit's code from the rest, so that
//   hooks.hpp                can drop what serves hooks that no game has, and start again,
//   constraints.hpp          can do the same to concepts that only check, for COMPACT,
//   shorthand.hpp            can shorten it for COMPACT, and
//   renamer.hpp              can rename it for MINIFY
//   printer.hpp, writer.hpp  write what was reached
//
// It works by names, not by types, and evaluates no `#if`. So it keeps more than a compiler would,
// but its result is right for every compiler and platform.
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

#include "constraints.hpp"
#include "defaults.hpp"
#include "hooks.hpp"
#include "printer.hpp"
#include "renamer.hpp"
#include "shorthand.hpp"

namespace {

/// Whether something could hide a bracket or a name from us: a digraph or a macro with half a pair
/// of brackets before the last library header ends, or a backslash that joins two words.
bool is_obscured(const pruner::Source& source, const pruner::Macros& macros) {
  const std::size_t end = source.libraries().empty() ? 0 : source.libraries().back().end;
  for (std::size_t i = 0; i < source.size(); ++i) {
    const pruner::Token& token = source[i];
    if (token.is("\\") || (i < end && (token.is("<% :>") || macros.is_unbalanced(token.text)))) {
      std::cerr << "PRUNE keeps everything, as " << token.text << " hides the code's structure.\n";
      return true;
    }
  }
  return false;
}

std::string pruned(std::string_view bundle, std::string_view headers, std::string_view form) {
  pruner::Source source(bundle);
  const pruner::Macros macros(source);
  if (is_obscured(source, macros)) source.forget_libraries();
  const pruner::Tree tree(source, macros);
  const pruner::Reachability reachability(source, macros, tree, headers);
  const pruner::Survey survey(source, tree, reachability, headers);
  std::string rest = without_unused_hooks(bundle, source, survey);
  if (rest == bundle && form != "plain") rest = without_constraints(bundle, source, survey);
  if (rest == bundle && form != "plain") rest = without_unused_defaults(bundle, source, survey);
  if (rest != bundle) return pruned(rest, headers, form);
  if (source.has_irregular_library()) {
    std::cerr << "PRUNE keeps a header whole, as it is included inside a declaration or its"
                 " brackets do not pair up within each branch of an #if.\n";
  }
  pruner::Layout layout;
  if (form != "plain") {
    const pruner::Shorthand shorthand(source, macros, survey, form == "minify");
    layout = {true, !survey.has_kept_include, shorthand.edits(), shorthand.prelude()};
    if (form == "minify")
      layout.edits.merge(pruner::Edits(pruner::Renamer(source, macros, survey).edits()));
  }
  return pruner::Printer(source, reachability, layout).print(tree);
}

std::string contents_of(const std::string& path) {
  const std::ifstream file(path);
  if (!file) throw std::runtime_error(path + " could not be read");
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 4)
      throw std::runtime_error("Usage: pruner plain|compact|minify INPUT OUTPUT [HEADER...]");
    std::string headers;
    for (int i = 4; i < argc; ++i) headers += contents_of(argv[i]) + '\n';
    std::ofstream output(argv[3]);
    if (!(output << pruned(contents_of(argv[2]), headers, argv[1]) << std::flush)) {
      throw std::runtime_error(std::string(argv[3]) + " could not be written");
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
