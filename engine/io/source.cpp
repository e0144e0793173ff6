#include "engine/io/source.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "engine/io/descriptor.hpp"
#include "engine/io/escape.hpp"
#include "engine/io/growing_bytes.hpp"
#include "engine/io/utf8.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::io {
namespace {

std::string name_of(const std::string& path) { return path == "-" ? "standard input" : escape(path); }

class InputFile {
 public:
  explicit InputFile(const std::string& path)
      : path_(path),
        descriptor_(path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw bad_input("cannot read {}: {}", name_of(path), describe_errno(errno));
  }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() { close(descriptor_); }

  [[nodiscard]] bool is_terminal() const { return isatty(descriptor_) != 0; }

  // Null where the file cannot be mapped, or a shell has already read a part of it.
  [[nodiscard]] std::pair<std::shared_ptr<std::byte>, size_t> map() const {
    struct stat status {};
    if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return {};
    if (lseek(descriptor_, 0, SEEK_CUR) != 0) return {};
    const auto size = static_cast<size_t>(status.st_size);
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE, descriptor_, 0);
    if (pages == MAP_FAILED) return {};
    return {{static_cast<std::byte*>(pages), [size](std::byte* start) { munmap(start, size); }}, size};
  }

  [[nodiscard]] GrowingBytes read_all(uint64_t limit) const {
    constexpr int piece_bytes = 1 << 20;
#ifdef F_SETPIPE_SZ
    fcntl(descriptor_, F_SETPIPE_SZ, piece_bytes);  // a pipe's default of 64 KiB costs many more wake-ups
#endif
    GrowingBytes contents;
    while (true) {
      const std::span<std::byte> room = contents.room(piece_bytes);
      const ssize_t got =
          patiently(descriptor_, POLLIN, [&] { return read(descriptor_, room.data(), piece_bytes); });
      if (got == 0) return contents;
      if (const int error = errno; got < 0) {
        throw Error(error == EIO ? Failure::system : Failure::input,
                    fmt::format("cannot read {}: {}", name_of(path_), describe_errno(error)));
      }
      contents.advance(static_cast<size_t>(got));
      if (contents.size() > limit) {
        throw bad_input("{} is past the limit of {} bytes for this kind of input; is it the right one?",
                        name_of(path_), limit);
      }
    }
  }

 private:
  std::string path_;
  int descriptor_;
};

}  // namespace

Source::Source(std::string path, std::shared_ptr<std::byte> data, size_t size)
    : path_(std::move(path)), data_(std::move(data)), size_(size) {}

Source Source::open(const std::string& path, uint64_t stream_limit) {
  const InputFile file(path);
  if (path == "-" && file.is_terminal()) {
    throw bad_input("standard input is a terminal; name a file, or pipe the data in");
  }
  if (auto [pages, size] = file.map(); pages) return {path, std::move(pages), size};
  GrowingBytes contents = file.read_all(stream_limit);
  const size_t size = contents.size();
  return {path, std::move(contents).release(), size};
}

Source Source::from_memory(const std::string& path, std::string_view contents) {
  GrowingBytes copy;
  std::ranges::copy(std::as_bytes(std::span{contents}),
                    copy.room(std::max<size_t>(contents.size(), 1)).begin());
  return {path, std::move(copy).release(), contents.size()};
}

std::string Source::name() const { return name_of(path_); }

std::string_view Source::text() const {
  std::string_view all{reinterpret_cast<const char*>(data_.get()), size_};
  while (all.starts_with(byte_order_mark)) all.remove_prefix(byte_order_mark.size());
  return all;
}

std::string Source::place(size_t offset) const {
  const std::string_view before = text().substr(0, offset);
  const size_t line_start = before.find_last_of("\r\n") + 1;
  // Lines end in LF or CRLF, or in a file with neither, in CR.
  const auto feeds = std::ranges::count(before, '\n');
  const auto line = 1 + (feeds > 0 ? feeds : std::ranges::count(before, '\r'));
  const auto column =
      1 + std::ranges::count_if(before.substr(line_start), [](char c) { return !is_continuation(c); });
  return fmt::format("{}: line {}, column {}", name(), line, column);
}

}  // namespace zkgpu::io
