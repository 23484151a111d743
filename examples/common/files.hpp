// Reading a FILE argument, and writing a file whole or not at all.
#pragma once

#include <array>
#include <istream>
#include <streambuf>
#include <string>
#include <string_view>

#include "common/descriptor.hpp"

namespace cli {

/// Reads a descriptor that it does not own. A failed read throws std::system_error and Ctrl-C
/// throws Interrupted, so neither can pass for the end of the input.
class ReadBuffer : public std::streambuf {
 public:
  ReadBuffer(int descriptor, std::string name);

 protected:
  int_type underflow() override;
  /// The bytes that have come, and so can be read with no wait.
  std::streamsize showmanyc() override;

 private:
  int descriptor_;
  std::string name_;
  std::array<char, 1 << 14> bytes_{};
};

/// The bytes of a file, or of stdin if the path is `-`.
class InputFile : public std::istream {
 public:
  /// Throws std::system_error, naming the path, if it cannot be opened.
  explicit InputFile(const std::string& path);

  /// The path, or "stdin".
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  Descriptor file_;
  ReadBuffer buffer_;
};

/// Replaces the file at `path` in one step: after a failure or Ctrl-C it is as it was, or complete.
/// `-` is stdout, and a device or pipe is written in place. Throws std::system_error.
void write_file(const std::string& path, std::string_view contents);

}  // namespace cli
