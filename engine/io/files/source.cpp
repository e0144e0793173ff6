#include "engine/io/files/source.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"
#include "engine/io/files/descriptor.hpp"

namespace zkgpu::io {

namespace {

constexpr size_t largest_copied_file = 64 << 10;

// A file that was renamed, replaced or deleted still has the bytes that were mapped.
void check_unchanged(const std::string& path, const std::string& name, const struct stat& before) {
  struct stat now {};
  if ((path == "-" ? fstat(STDIN_FILENO, &now) : stat(path.c_str(), &now)) != 0) return;
  if (now.st_dev != before.st_dev || now.st_ino != before.st_ino) return;
  const auto version = [](const struct stat& file) {
    return std::tuple(file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
  };
  if (version(now) == version(before)) return;
  throw system_failure("{} was {} while in use; run again once the file is complete", name,
                       now.st_size < before.st_size ? "cut short" : "changed");
}

GrowingBytes read_stream(const Descriptor& file, const std::string& name, size_t likely_bytes,
                         const OpenOptions& options) {
  const size_t piece_bytes = std::min<size_t>(likely_bytes, 1 << 20);
  fcntl(*file, F_SETPIPE_SZ, piece_bytes);  // a pipe's default of 64 KiB costs many more wake-ups
  for (GrowingBytes contents;;) {
    const std::span<std::byte> room = contents.room(piece_bytes);
    const size_t got = file.read(room.first(piece_bytes), name);
    if (got == 0) return contents;
    const std::string_view so_far(reinterpret_cast<const char*>(room.data()) - contents.size(),
                                  contents.size() + got);
    contents.advance(got);
    if (so_far.size() > options.stream_limit &&
        (options.unlimited_magic.empty() || !so_far.starts_with(options.unlimited_magic))) {
      throw bad_input("{} is past the limit of {} bytes for this kind of input; is it the right one?", name,
                      options.stream_limit);
    }
  }
}

// One thread reads a cached file several times more slowly than memory can be filled.
GrowingBytes read_file(const Descriptor& file, const std::string& name, size_t size) {
  GrowingBytes contents;
  const std::span<std::byte> room = contents.room(size);
  contents.advance(size);
  parallel_ranges(size, 4 << 20, [&](uint64_t at, uint64_t end) {
    for (size_t got = 0; at < end; at += got) {
      got = file.read(room.subspan(at, end - at), name, static_cast<off_t>(at));
      if (got == 0)
        throw system_failure("{} was cut short while in use; run again once the file is complete", name);
    }
  });
  return contents;
}

}  // namespace

Source Source::open(const std::string& path, const OpenOptions& options) {
  Source source;
  source.path_ = path;
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (*file < 0 || fstat(*file, &status) != 0) {
    const std::string cause = describe_errno(errno);
    if (options.is_secret && may_be_secret(path.substr(path.rfind('/') + 1)))
      throw bad_input(
          "cannot read the witness, whose name is not shown since it may be the values themselves: {}",
          cause);
    throw bad_input("cannot read {}: {}", source.name(), cause);
  }
  if (path == "-" && isatty(*file) != 0) {
    throw bad_input("standard input is a terminal; name a file, or pipe the data in");
  }
  const bool is_regular = S_ISREG(status.st_mode);
  const size_t size = source.size_ = static_cast<size_t>(status.st_size);
  // A shell may already have read a part of standard input.
  const bool is_large = is_regular && size > largest_copied_file && lseek(*file, 0, SEEK_CUR) == 0;
  if (is_large && !options.is_copied) {
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE, *file, 0);
    if (pages != MAP_FAILED) {
      source.data_ = {static_cast<std::byte*>(pages), [size](std::byte* start) { munmap(start, size); }};
      source.mapped_file_ = status;
      return source;
    }
  }
  GrowingBytes contents = is_large && size <= options.stream_limit
                              ? read_file(file, source.name(), size)
                              : read_stream(file, source.name(), is_regular ? size + 64 : SIZE_MAX, options);
  if (is_regular) check_unchanged(path, source.name(), status);
  return from_bytes(path, std::move(contents));
}

Source Source::from_memory(const std::string& path, std::string_view contents) {
  GrowingBytes copy;
  copy_in_parallel(std::as_bytes(std::span{contents}), copy.room(contents.size() + 1));
  copy.advance(contents.size());
  return from_bytes(path, std::move(copy));
}

Source Source::borrowing(const std::string& path, std::span<const std::byte> contents) {
  Source source;
  source.path_ = path;
  source.size_ = contents.size();
  source.data_ = {std::shared_ptr<void>(), const_cast<std::byte*>(contents.data())};
  return source;
}

Source Source::from_bytes(const std::string& path, GrowingBytes contents) {
  Source source;
  source.path_ = path;
  source.size_ = contents.size();
  source.data_ = std::move(contents).release();
  return source;
}

Source Source::holding(const std::string& name, const Node& value) const {
  Source source = *this;
  source.path_ = name;
  source.value_ = value;
  return source;
}

std::string Source::name() const { return path_ == "-" ? "standard input" : escape(path_); }

void Source::release(std::span<const std::byte> part) const {
  const uintptr_t offset =
      reinterpret_cast<uintptr_t>(part.data()) - reinterpret_cast<uintptr_t>(data_.get());
  if (!mapped_file_ || offset >= size_) return;
  const size_t into_page = offset % static_cast<size_t>(getpagesize());
  madvise(data_.get() + offset - into_page, part.size() + into_page, MADV_DONTNEED);
}

std::string_view Source::text() const {
  std::string_view all{reinterpret_cast<const char*>(data_.get()), size_};
  while (all.starts_with("\xef\xbb\xbf")) all.remove_prefix(3);
  return all;
}

// Lines end in LF or CRLF, or in a file with neither, in CR.
size_t Source::line(size_t offset) const {
  const std::string_view before = text().substr(0, offset);
  const auto feeds = std::ranges::count(before, '\n');
  return 1 + static_cast<size_t>(feeds > 0 ? feeds : std::ranges::count(before, '\r'));
}

std::string Source::place(size_t offset) const {
  const std::string_view before = text().substr(0, offset);
  const std::string_view in_line = before.substr(before.find_last_of("\r\n") + 1);
  return fmt::format("{}: line {}, column {}", name(), line(offset),
                     1 + std::ranges::count_if(in_line, std::not_fn(continues_character)));
}

std::function<void()> Source::change_check() const {
  if (!mapped_file_) return [] {};
  return std::bind_front(check_unchanged, path_, name(), *mapped_file_);
}

}  // namespace zkgpu::io
