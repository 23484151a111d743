// Gives short names to what gridwit declares, for MINIFY. Unlike a macro, a new name costs no
// `#define`, so it pays even for a word that is used twice.
//
//   int area(Size size) { return size.width * size.height; }
//   int aA(aB c) { return c.width * c.aC; }
//
// A function's parameters and variables get a letter from a to l, afresh in each function. Any
// other word gets a later letter or two letters, the same everywhere, unless it also means
// something outside gridwit, as `width` does to a stream. No other code is touched.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "standard_names.hpp"
#include "survey.hpp"

namespace pruner {

class Renamer {
 public:
  Renamer(const Source& source, const Macros& macros, const Survey& survey)
      : source_(source), macros_(macros), survey_(survey) {
    for (const Node* node : survey.nodes) note(*node);
    for (const Node* function : functions_) rename_locals(*function);
    rename_the_rest();
  }

  [[nodiscard]] const Edits& edits() const { return edits_; }

 private:
  /// The tokens that spell each word.
  using Uses = std::map<std::string_view, std::vector<std::size_t>>;

  void note(const Node& node) {
    const Outline& outline = node.outline;
    const bool is_function = outline.parameters && !outline.unclear && !outline.name.empty();
    if (is_function) functions_.push_back(&node);
    // A friend, and what a macro declares, may be seen from outside its class.
    Words& visible = visible_[outline.has("friend") || outline.unclear ? nullptr : node.owner];
    visible.insert(outline.name);
    for (const std::size_t i : node.tokens()) {
      const Token& token = source_[i];
      if (is_from_outside(i)) {
        from_outside_.insert(token.text);
      } else if (token.is_word()) {
        uses_[token.text].push_back(i);
        if (is_declared(i) || declares(node, i)) declarations_.insert(i);
      }
      if (!is_function && !source_[i - 1].is(". ::")) visible.insert(token.text);
    }
  }

  /// Whether the word at `i` is in an attribute, or follows `std::` or a global `::`.
  [[nodiscard]] bool is_from_outside(std::size_t i) const {
    if (source_[i - 1].is("[ (") && source_[i - 2].is(source_[i - 1].text) &&
        (source_[i - 1].is("[") || source_[i - 3].is("__attribute__"))) {
      return true;
    }
    if (!source_[i - 1].is("::") || source_[i - 2].is("> )")) return false;
    const Token& qualifier = source_[i - 2];
    return !qualifier.is_word() || qualifier.is("std boost") || qualifier.is(reserved_words) ||
           is_from_outside(i - 2);
  }

  /// Whether the word at `i` stands where only a new name can: after a type, or `struct` or the
  /// like. After `&`, `*` or `>` it might be an operand, but then it is one of ours unless it is
  /// called.
  [[nodiscard]] bool is_declared(std::size_t i) const {
    const Token& previous = source_[i - 1];
    const Token& next = source_[i + 1];
    if (previous.is("& && * > ...")) return next.is("= ; , ) { :");
    const bool follows_type = previous.is_word() && !previous.is(reserved_words) &&
                              !macros_.may_define(previous.text) &&
                              !previous.text.starts_with("__");
    return next.is("= ; , ( ) { [ : >") &&
           (follows_type || previous.is(type_words) || previous.is("class struct using concept"));
  }

  /// Whether the word at `i` is the name of `node`, or one of its enumerators.
  [[nodiscard]] bool declares(const Node& node, std::size_t i) const {
    const Outline& outline = node.outline;
    if (node.kind == Node::Kind::name_space) return true;
    if (outline.has("enum") && source_[i - 1].is("{ ,")) return true;
    return !outline.name.empty() && i == outline.name_index && !outline.unclear &&
           !outline.has("using");
  }

  [[nodiscard]] bool is_ordinary(std::string_view word) const {
    return !word.starts_with('_') && !is_one_of(word, reserved_words) &&
           !macros_.may_define(word) && !survey_.directive_words.contains(word);
  }

  /// Whether a bare `word` in `function` could mean something that is declared outside it.
  [[nodiscard]] bool is_visible(std::string_view word, const Node& function) {
    for (const Node* scope = function.owner; scope != nullptr; scope = scope->owner) {
      if (scope->outline.has_bases || visible_[scope].contains(word)) return true;
    }
    return visible_[nullptr].contains(word);
  }

  void rename_locals(const Node& function) {
    const Span span = function.span;
    if (function.outline.is_qualified ||
        source_.holds({function.outline.name_index, span.end}, "struct union enum")) {
      return;
    }
    Uses bare;
    Words ambiguous;  // Such a word may be a member, or a local type.
    for (std::size_t i = span.begin; i < span.end; ++i) {
      if (source_[i - 1].is("-> template") || is_from_outside(i)) ambiguous.insert(source_[i].text);
      if (source_[i].is_word() && !source_[i - 1].is(". ::")) bare[source_[i].text].push_back(i);
    }
    std::vector<std::string> letters;
    for (const char letter : small_letters.substr(0, local_letters)) {
      const std::string name(1, letter);
      if (!bare.contains(name) && !survey_.directive_words.contains(name)) letters.push_back(name);
    }
    std::erase_if(bare, [&](const auto& entry) {
      const std::string_view word = entry.first;
      return !is_ordinary(word) || ambiguous.contains(word) || is_visible(word, function) ||
             std::ranges::none_of(entry.second, [&](std::size_t i) { return is_declared(i); });
    });
    rename(bare, letters);
  }

  void rename_the_rest() {
    std::vector<std::string> letters;
    for (const char letter : small_letters.substr(local_letters)) {
      if (const std::string name(1, letter); !survey_.words.contains(name)) letters.push_back(name);
    }
    rename(words_left(), letters);
    std::vector<std::string> names;
    for (const char second : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZ2345679")) {
      for (const char first : small_letters) {
        const std::string name{first, second};
        if (!survey_.words.contains(name) && name != "uR")
          names.push_back(name);  // uR" starts a literal.
      }
    }
    rename(words_left(), names);
  }

  /// The uses that may be renamed and have not been.
  [[nodiscard]] Uses words_left() const {
    Uses rest;
    for (const auto& [word, tokens] : uses_) {
      if (survey_.foreign_words.contains(word) || from_outside_.contains(word) ||
          !is_ordinary(word) || is_one_of(word, implicit_member_names) ||
          is_one_of(word, implicit_function_names) || is_one_of(word, unqualified_standard_names)) {
        continue;
      }
      std::vector<std::size_t> left = tokens;
      std::erase_if(left, [&](std::size_t i) { return edits_.contains(i); });
      if (std::ranges::any_of(left, [&](std::size_t i) { return declarations_.contains(i); })) {
        rest[word] = left;
      }
    }
    return rest;
  }

  /// Gives the `names`, all of one length, to the words that are used most.
  void rename(const Uses& uses, const std::vector<std::string>& names) {
    std::vector<std::pair<std::size_t, std::string_view>> ranking;
    for (const auto& [word, tokens] : uses) {
      if (!names.empty() && word.size() > names[0].size()) {
        ranking.emplace_back(tokens.size(), word);
      }
    }
    std::sort(ranking.rbegin(), ranking.rend());
    for (std::size_t rank = 0; rank < std::min(ranking.size(), names.size()); ++rank) {
      for (const std::size_t i : uses.at(ranking[rank].second)) edits_[i] = names[rank];
    }
  }

  static constexpr std::string_view small_letters = "abcdefghijklmnopqrstuvwxyz";
  static constexpr std::size_t local_letters = 12;

  const Source& source_;
  const Macros& macros_;
  const Survey& survey_;
  std::vector<const Node*> functions_;
  Uses uses_;                           // in gridwit's code
  std::set<std::size_t> declarations_;  // the uses that declare their word
  Words from_outside_;
  std::map<const Node*, Words> visible_;  // in each class, or in all, to the functions there
  Edits edits_;
};

}  // namespace pruner
