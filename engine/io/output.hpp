#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>

namespace zkgpu::io {

// The temporary files that have a name just now. A program keeps one of these where its signal handlers can
// reach it, and makes its outputs on one thread.
class TemporaryFiles {
 public:
  // Safe in a signal handler, on any thread.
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

// How a regular file waits for its commit. An unnamed one vanishes however the process ends; where the file
// system has none, a named one takes its place.
enum class Staging { unnamed, named };

// Where a result goes. A regular file is written beside its target, which changes only at commit(); pipes and
// devices are written directly. A program ignores SIGPIPE and SIGXFSZ to have those failures thrown too.
class Output {
 public:
  // "-" is standard output. Throws where the path cannot be written.
  Output(const std::string& path, TemporaryFiles& temporaries, Staging staging = Staging::unnamed);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  [[nodiscard]] bool is_terminal() const;

  // Says that exactly so many bytes follow. Writing gets faster, and a full disk shows at once.
  void reserve(uint64_t bytes);
  // Unbuffered.
  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span{text})); }
  void commit();

 private:
  void stage(Staging staging);
  const char* name_temporary();
  [[noreturn]] void fail(int error) const;

  std::string path_;
  std::string target_;  // the file to replace, behind any symbolic links; empty when writing directly
  TemporaryFiles& temporaries_;
  TemporaryFiles::Entry* temporary_ = nullptr;
  int descriptor_ = -1;
};

}  // namespace zkgpu::io
