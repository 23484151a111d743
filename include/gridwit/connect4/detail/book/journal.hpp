// What a build has solved since it last wrote its book, a line for each position:
//
//     KEY SCORE CHECKSUM
//
// after a first line that names the game. A line is appended as soon as its position is solved. One
// that a kill or a crash tore fails its checksum, and only that position is solved again.
#pragma once

#include <filesystem>
#include <fstream>
#include <gridwit/connect4/book_file.hpp>
#include <gridwit/connect4/detail/book/checksum.hpp>
#include <gridwit/core/error.hpp>
#include <gridwit/core/text.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace gridwit::connect4::detail {

class Journal {
 public:
  Journal(std::filesystem::path book, BookRules rules)
      : path_(std::move(book += ".journal")), rules_(rules) {}

  /// The entries of earlier runs. Throws `InputError` if they are for another game.
  [[nodiscard]] std::vector<BookEntry> read() const {
    std::vector<BookEntry> entries;
    std::ifstream file(path_, std::ios::binary);
    for (std::string line; std::getline(file, line);) {
      const auto fields = fields_of(line);
      if (fields.size() == 4 && fields[0] == title) {
        const BookRules rules{parse_size(fields[1]), parse_integer<int>(fields[2], "the line")};
        if (const auto error = mismatch("the journal " + name_of_file(path_), rules, rules_)) {
          raise(*error);
        }
      } else if (fields.size() == 3) {
        entries.push_back(
            {parse_integer<BookKey>(fields[0], "a key"), parse_integer<int>(fields[1], "a score")});
      }
    }
    return entries;
  }

  /// Throws `InputError` if the file cannot be written.
  void append(const BookEntry& entry) {
    if (!file_.is_open()) {
      file_.open(path_, std::ios::binary | std::ios::app);
      file_ << '\n';  // ends a torn line
      write(std::string(title) + ' ' + to_string(rules_.size) + ' ' + std::to_string(rules_.line));
    }
    write(std::to_string(entry.key) + ' ' + std::to_string(entry.score));
  }

  /// For when the book holds all that the journal does.
  void remove() {
    file_ = {};
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

 private:
  static constexpr std::string_view title = "gridwit-journal-1";

  // None unless the last is the checksum of the others.
  static std::vector<std::string_view> fields_of(std::string_view line) {
    line = trim(line);
    const std::size_t space = line.rfind(' ');
    const bool sound = space != std::string_view::npos &&
                       line.substr(space + 1) == checksum_of(line.substr(0, space));
    return sound ? words(line) : std::vector<std::string_view>{};
  }

  void write(const std::string& fields) {
    if (!(file_ << fields << ' ' << checksum_of(fields) << '\n' << std::flush)) {
      refuse("cannot write ", name_of_file(path_));
    }
  }

  std::filesystem::path path_;
  BookRules rules_;
  std::ofstream file_;
};

}  // namespace gridwit::connect4::detail
