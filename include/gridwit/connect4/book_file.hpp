// Books as files. A file is text: a heading, the blocks of detail/book/blocks.hpp, and a checksum
// of all that comes before it.
//
//     gridwit connect-four book
//     version 1
//     size 7x6
//     line 4
//     ---------0zdGZ8kV...
//     checksum 5c1f0a33e2b7d948
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <gridwit/connect4/book.hpp>
#include <gridwit/connect4/detail/book/checksum.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/line_reader.hpp>
#include <gridwit/core/text.hpp>
#include <istream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace gridwit::connect4 {
namespace detail {

inline constexpr std::string_view book_title = "gridwit connect-four book";
inline constexpr std::string_view book_version = "1";

[[nodiscard]] inline std::string name_of_file(const std::filesystem::path& path) {
  return quote(path.string(), SIZE_MAX);
}

/// Reads one book. Its errors call that `name`.
class BookReader {
 public:
  BookReader(std::istream& input, std::string name) : lines_(input), name_(std::move(name)) {}

  [[nodiscard]] Expected<Book> read() {
    if (next_line() != book_title) {
      return input_error(name_, " does not begin with ", quote(book_title));
    }
    const std::string version = field("version");
    if (version != book_version && try_parse_integer<int>(version, "the version")) {
      return input_error(name_, " has version ", version, ", and this gridwit reads version ",
                         book_version);
    }
    const auto size = try_parse_size(field("size"));
    const auto line = try_parse_integer<int>(field("line"), "the line", 2, 16);
    if (version != book_version || !size || !line || size->width > max_width || size->height > 62) {
      return damaged("its heading cannot be read");
    }
    return read_blocks({*size, *line});
  }

 private:
  [[nodiscard]] Expected<Book> read_blocks(BookRules rules) {
    constexpr std::string_view label = "checksum ";
    std::vector<Block> blocks;
    std::string line;
    while ((line = next_line()).size() == Block::length &&
           line.find_first_not_of(block_alphabet) == std::string::npos) {
      std::ranges::copy(line, blocks.emplace_back().digits);
    }
    if (!line.starts_with(label)) {
      return line.empty() ? damaged("it breaks off before its checksum")
                          : damaged("line " + std::to_string(lines_.line_number()) + " is garbled");
    }
    text_.resize(text_.size() - line.size() - 1);
    if (line.substr(label.size()) != checksum_of(text_)) {
      return damaged("its checksum does not match");
    }
    if (!next_line().empty()) {
      return damaged("it goes on after its checksum");
    }
    const std::vector<BookEntry> entries = unpack(blocks);
    for (BookKey last = 0; const BookEntry& entry : entries) {
      if (entry.key <= std::exchange(last, entry.key) ||
          std::abs(entry.score) > win_score(rules.size.area())) {
        return damaged("it holds an impossible entry");
      }
    }
    return Book(BookContents::of(rules, entries));
  }

  // Empty at the end, and at a line that cannot be read.
  std::string next_line() {
    for (int blanks = 0; blanks < max_blank_lines; ++blanks) {
      const auto line = lines_.try_next();
      if (!line || !*line) {
        break;
      }
      if (const std::string_view text = trim(**line); !text.empty()) {
        text_.append(text) += '\n';
        return std::string(text);
      }
    }
    return {};
  }

  std::string field(const std::string& label) {
    const std::string line = next_line();
    return line.starts_with(label + ' ') ? line.substr(label.size() + 1) : std::string();
  }

  [[nodiscard]] InputError damaged(const std::string& sign) const {
    return input_error(name_, " is damaged: ", sign);
  }

  static constexpr int max_blank_lines = 10'000;

  LineReader lines_;
  std::string name_;
  std::string text_;  // the lines so far, as `to_string` writes them
};

}  // namespace detail

/// The text of a book's file.
[[nodiscard]] inline std::string to_string(const Book& book) {
  std::string text(detail::book_title);
  text.append("\nversion ").append(detail::book_version);
  text.append("\nsize ").append(to_string(book.size()));
  text.append("\nline ").append(std::to_string(book.line())) += '\n';
  for (const detail::Block& block : detail::contents_of(book).blocks) {
    text.append(block.text()) += '\n';
  }
  return text + "checksum " + detail::checksum_of(text) + '\n';
}

/// Fails if the text is no book, is damaged, or has a later version. O(positions).
[[nodiscard]] inline Expected<Book> try_read_book(std::istream& input) {
  return detail::BookReader(input, "the book").read();
}

[[nodiscard]] inline Book read_book(std::istream& input) { return try_read_book(input).value(); }

/// The same from a file, which the error names.
[[nodiscard]] inline Expected<Book> try_load_book(const std::filesystem::path& path) {
  std::error_code ignored;
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path, ignored)) {
    return detail::input_error("cannot open the book ", detail::name_of_file(path));
  }
  return detail::BookReader(file, "the book " + detail::name_of_file(path)).read();
}

/// This also fails if the book is for another size or length of line.
template <Geometry G>
[[nodiscard]] Expected<Book> try_load_book(const std::filesystem::path& path, const G& geometry) {
  Expected<Book> book = try_load_book(path);
  if (book) {
    if (const auto error =
            detail::mismatch("the book " + detail::name_of_file(path),
                             detail::contents_of(*book).rules, detail::BookRules::of(geometry))) {
      return *error;
    }
  }
  return book;
}

[[nodiscard]] inline Book load_book(const std::filesystem::path& path) {
  return try_load_book(path).value();
}

template <Geometry G>
[[nodiscard]] Book load_book(const std::filesystem::path& path, const G& geometry) {
  return try_load_book(path, geometry).value();
}

}  // namespace gridwit::connect4
