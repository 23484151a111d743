#include "common/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>
#include <iostream>

#include "common/interrupt.hpp"

namespace cli {
namespace {

Descriptor open_file(const std::string& path, int flags, const std::string& action) {
  Descriptor file{::open(path.c_str(), flags | O_CLOEXEC, 0666)};
  if (!file.is_open()) throw_system_error(errno, action);
  return file;
}

void write_all(const Descriptor& file, std::string_view bytes, const std::string& action) {
  while (!bytes.empty()) {
    const auto written = ::write(file.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw_system_error(errno, action);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

/// Holds Ctrl-C back while it lives.
class SignalsDeferred {
 public:
  SignalsDeferred() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
    ::pthread_sigmask(SIG_BLOCK, &signals, &before_);
  }
  SignalsDeferred(const SignalsDeferred&) = delete;
  SignalsDeferred& operator=(const SignalsDeferred&) = delete;
  ~SignalsDeferred() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

ReadBuffer::ReadBuffer(int descriptor, std::string name)
    : descriptor_(descriptor), name_(std::move(name)) {}

ReadBuffer::int_type ReadBuffer::underflow() {
  while (!interrupted()) {
    std::array<pollfd, 2> waits{{{descriptor_, POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}}};
    if (::poll(waits.data(), waits.size(), -1) < 0 || waits[0].revents == 0) continue;
    const auto count = ::read(descriptor_, bytes_.data(), bytes_.size());
    if (count == 0) return traits_type::eof();
    if (count > 0) {
      setg(bytes_.data(), bytes_.data(), bytes_.data() + count);
      return traits_type::to_int_type(bytes_[0]);
    }
    const int error = errno;
    if (error != EINTR && error != EAGAIN) throw_system_error(error, "cannot read " + name_);
  }
  throw Interrupted();
}

std::streamsize ReadBuffer::showmanyc() {
  int count = 0;
  return ::ioctl(descriptor_, FIONREAD, &count) == 0 && count > 0 ? count : 0;
}

InputFile::InputFile(const std::string& path)
    : std::istream(nullptr),
      name_(path == "-" ? "stdin" : path),
      file_(path == "-" ? Descriptor{} : open_file(path, O_RDONLY, "cannot open " + path)),
      buffer_(file_.number(), name_) {
  rdbuf(file_.is_open() ? &buffer_ : std::cin.rdbuf());
  exceptions(badbit);
}

void write_file(const std::string& path, std::string_view contents) {
  if (path == "-") {
    std::cout << contents << std::flush;
    return;
  }
  const std::string action = "cannot write " + path;
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    write_all(open_file(path, O_WRONLY, action), contents, action);
    return;
  }

  // Through a symbolic link, the file to replace is the one that it names.
  const std::string target = exists ? std::filesystem::canonical(path).string() : path;
  const std::string draft = target + "." + std::to_string(::getpid()) + ".tmp";
  const SignalsDeferred deferred;
  const Descriptor file = open_file(draft, O_WRONLY | O_CREAT | O_EXCL, action);
  try {
    if (exists) ::fchmod(file.number(), old.st_mode & 0777);
    write_all(file, contents, action);
    if (::fsync(file.number()) != 0 || ::rename(draft.c_str(), target.c_str()) != 0) {
      throw_system_error(errno, action);
    }
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
}

}  // namespace cli
