#include "engine/io/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <optional>
#include <random>
#include <utility>

#include "engine/io/descriptor.hpp"
#include "engine/io/escape.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::io {
namespace {

namespace fs = std::filesystem;

constexpr mode_t new_file_mode = 0666;  // less the umask

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

// Where a chain of symbolic links ends, whether a file is there yet or not. None for the likes of
// /dev/stdout, which stand for a file that is open already and must not be replaced.
std::optional<fs::path> follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int link = 0; link < most_links; ++link) {
    const fs::path next = fs::read_symlink(path, error);
    if (error) break;
    if (fs::canonical(folder_of(path), error).native().starts_with("/proc/")) return std::nullopt;
    path = folder_of(path) / next;
  }
  return path;
}

std::string path_of_descriptor(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

// Negative where there is no such thing, or no way to name it later.
int open_unnamed([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, new_file_mode);
  if (descriptor < 0 || access(path_of_descriptor(descriptor).c_str(), F_OK) == 0) return descriptor;
  close(descriptor);
#endif
  return -1;
}

void copy_owner_and_mode(int descriptor, const struct stat& old) {
  // Only root may give a file away, and some file systems have no modes: neither is worth a failure.
  if (fchown(descriptor, old.st_uid, old.st_gid) != 0) {
    std::ignore = fchown(descriptor, static_cast<uid_t>(-1), old.st_gid);
  }
  fchmod(descriptor, old.st_mode & 0777);
}

}  // namespace

void TemporaryFiles::remove_all() const noexcept {
  for (const Entry* entry = newest_; entry != nullptr; entry = entry->older) {
    if (entry->exists) unlink(entry->path.c_str());
  }
}

// Entries are complete before they are published and are never removed, so a handler may walk them at any
// time.
TemporaryFiles::Entry& TemporaryFiles::add(std::string path) {
  Entry& entry = entries_.emplace_front();
  entry.path = std::move(path);
  entry.older = newest_;
  newest_ = &entry;
  return entry;
}

Output::Output(const std::string& path, TemporaryFiles& temporaries, Staging staging)
    : path_(path), temporaries_(temporaries) {
  if (path.empty()) throw bad_input("the output's name is empty; name a file, or - for standard output");
  if (path == "-") {
    descriptor_ = dup(STDOUT_FILENO);
    if (descriptor_ < 0) fail(errno);
    return;
  }
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  // A rename would replace even a file that its owner has protected.
  if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT) fail(errno);
  const std::optional<fs::path> target = follow_links(path);
  if (!target || (exists && !S_ISREG(old.st_mode))) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC | (S_ISREG(old.st_mode) ? O_APPEND : 0));
    if (descriptor_ < 0) fail(errno);
    return;
  }
  target_ = *target;
  stage(staging);
  if (exists) copy_owner_and_mode(descriptor_, old);
}

Output::~Output() {
  if (descriptor_ >= 0) close(descriptor_);
  if (temporary_ == nullptr) return;
  unlink(temporary_->path.c_str());
  temporary_->exists = false;
}

void Output::stage(Staging staging) {
  if (staging == Staging::unnamed) descriptor_ = open_unnamed(folder_of(target_));
  if (descriptor_ >= 0) return;
  descriptor_ = open(name_temporary(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, new_file_mode);
  if (descriptor_ < 0) fail(errno);
}

// The name is on record before the file exists, so no signal can fall between the two.
const char* Output::name_temporary() {
  std::random_device random;
  temporary_ =
      &temporaries_.add(folder_of(target_) / fmt::format(".zkgpu-{:08x}{:08x}.tmp", random(), random()));
  return temporary_->path.c_str();
}

bool Output::is_terminal() const { return isatty(descriptor_) != 0; }

// Blocks allocated at once also spare ext4 the flush that it otherwise starts when a file is renamed over
// another.
void Output::reserve([[maybe_unused]] uint64_t bytes) {
#ifdef FALLOC_FL_KEEP_SIZE
  if (target_.empty()) return;
  const off_t written = lseek(descriptor_, 0, SEEK_CUR);
  if (fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, written, static_cast<off_t>(bytes)) == 0) return;
  if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG) fail(errno);
#endif
}

void Output::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written =
        patiently(descriptor_, POLLOUT, [&] { return ::write(descriptor_, bytes.data(), bytes.size()); });
    if (written <= 0) fail(written == 0 ? ENOSPC : errno);
    bytes = bytes.subspan(static_cast<size_t>(written));
  }
}

void Output::commit() {
  if (!target_.empty() && temporary_ == nullptr) {
    const std::string unnamed = path_of_descriptor(descriptor_);
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name_temporary(), AT_SYMLINK_FOLLOW) != 0) fail(errno);
  }
  // Network file systems report a full disk only here.
  if (close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) fail(errno);
  if (target_.empty()) return;
  if (rename(temporary_->path.c_str(), target_.c_str()) != 0) fail(errno);
  std::exchange(temporary_, nullptr)->exists = false;
}

void Output::fail(int error) const {
  throw system_failure("cannot write {}: {}", path_ == "-" ? "standard output" : escape(path_),
                       error == EPIPE ? "the reader closed the pipe" : describe_errno(error));
}

}  // namespace zkgpu::io
