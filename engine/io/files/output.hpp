#pragma once

#include <sys/types.h>

#include <atomic>
#include <compare>
#include <cstddef>
#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/io/files/descriptor.hpp"

namespace zkgpu::io {

// All paths to one file have the same identity, even before the file exists.
struct FileId {
  dev_t device;
  ino_t inode;       // of the file, or else of its folder
  std::string name;  // empty where the file exists

  friend auto operator<=>(const FileId&, const FileId&) = default;
};

// "-" is standard output. A path that cannot be written has no identity, nor has a device such as /dev/null.
std::optional<FileId> file_id(const std::string& path);

// The temporary files that have a name just now. A program keeps one of these where its signal handlers can
// reach it, and makes its outputs on one thread.
class TemporaryFiles {
 public:
  // This is safe in a signal handler, on any thread.
  void remove_all() const noexcept;

 private:
  friend class Output;

  struct Entry {
    std::string path;
    const Entry* older = nullptr;
    std::atomic<bool> exists = true;
  };

  Entry& add(std::string path);

  std::forward_list<Entry> entries_;
  std::atomic<const Entry*> newest_ = nullptr;
};

// How a regular file is written before its commit. An unnamed one vanishes however the process ends; where
// the file system has none, a named one takes its place.
enum class Staging { unnamed, named };

// Where a result goes. A regular file is written beside its target, which changes only at the commit; pipes
// and devices are written directly. A program ignores SIGPIPE and SIGXFSZ to have those failures thrown too.
class Output {
 public:
  // "-" is standard output. Throws where the path cannot be written.
  Output(const std::string& path, TemporaryFiles& temporaries, Staging staging = Staging::unnamed);
  ~Output();

  [[nodiscard]] bool is_terminal() const { return isatty(*file_) != 0; }
  [[nodiscard]] bool is_staged() const { return !target_.empty(); }

  // Says that exactly so many bytes follow. Writing gets faster, and a full disk shows at once.
  void reserve(uint64_t bytes);
  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span{text})); }
  // Gives up the descriptor. A file that is to replace another is on the disk when this returns.
  void close();

  // Closes the outputs and replaces their targets: all of them or, where this throws, none.
  static void commit(std::span<Output* const> outputs);

 private:
  const char* name_temporary();
  void replace_target(bool keep_old);
  void restore_target() noexcept;
  [[noreturn]] void fail(int error) const;

  std::string path_;
  std::string target_;  // the file to replace, behind any symbolic links; empty when writing directly
  bool replaces_ = false;
  TemporaryFiles& temporaries_;
  TemporaryFiles::Entry* temporary_ = nullptr;
  Descriptor file_;
};

}  // namespace zkgpu::io
