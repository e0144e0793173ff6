#include "engine/io/files/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <filesystem>
#include <random>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::io {

namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

fs::path real_folder_of(const fs::path& path) {
  std::error_code ignored;
  return fs::canonical(folder_of(path), ignored);
}

// The likes of /dev/stdout lead here. They stand for a file that is open already, and must not be replaced.
bool is_in_proc(const fs::path& path) { return real_folder_of(path).native().starts_with("/proc/"); }

// Returns where a chain of symbolic links ends, whether a file is there yet or not.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int link = 0; link < most_links; ++link) {
    const fs::path next = fs::read_symlink(path, error);
    if (error || is_in_proc(path)) break;
    path = folder_of(path) / next;
  }
  return path;
}

std::string path_of_descriptor(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

// The replacement must be open to no one to whom the old file was closed. Only root may give a file away, and
// some file systems have no modes: neither is worth a failure.
bool copy_rights(const std::string& path, const struct stat& old, int descriptor) {
  const bool same_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                          fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
  constexpr const char* acl_name = "system.posix_acl_access";
  std::string acl(size_t{64} << 10, '\0');
  const ssize_t acl_bytes = getxattr(path.c_str(), acl_name, acl.data(), acl.size());
  if (acl_bytes > 0)
    return fsetxattr(descriptor, acl_name, acl.data(), static_cast<size_t>(acl_bytes), 0) == 0;
  fremovexattr(descriptor, acl_name);
  fchmod(descriptor, old.st_mode & (same_group ? 0777U : 0707U | (old.st_mode & 7U) << 3));
  return true;
}

// Where the file system cannot swap two names in one step, as NFS cannot, the second is briefly missing.
bool swap_names(const std::string& first, const std::string& second) {
  if (renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0) return true;
  const std::string aside = first + ".old";
  if ((errno != EINVAL && errno != ENOSYS) || rename(second.c_str(), aside.c_str()) != 0) return false;
  const bool moved = rename(first.c_str(), second.c_str()) == 0;
  return rename(aside.c_str(), (moved ? first : second).c_str()) == 0 && moved;
}

}  // namespace

std::optional<FileId> file_id(const std::string& path) {
  struct stat file {};
  if ((path == "-" ? fstat(STDOUT_FILENO, &file) : stat(path.c_str(), &file)) == 0) {
    return S_ISCHR(file.st_mode) ? std::nullopt : std::optional(FileId{file.st_dev, file.st_ino, ""});
  }
  const fs::path target = follow_links(path);
  if (stat(folder_of(target).c_str(), &file) != 0) return std::nullopt;
  return FileId{file.st_dev, file.st_ino, target.filename()};
}

void TemporaryFiles::remove_all() const noexcept {
  for (const Entry* entry = newest_; entry != nullptr; entry = entry->older) {
    if (entry->exists) unlink(entry->path.c_str());
  }
}

// A signal handler may walk the entries at any time, since they are published complete and never removed.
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
  struct stat old {};
  replaces_ = path != "-" && stat(path.c_str(), &old) == 0;
  const int absence = errno;
  const fs::path target = path == "-" ? "" : follow_links(path);
  const auto is_in = [&](const char* folder) { return real_folder_of(target) == real_folder_of(folder); };
  if (path == "-" || (replaces_ && (is_in("/proc/self/fd/") || is_in("/proc/thread-self/fd/")))) {
    // Opened anew, the file would have a position of its own, and overwrite what others write to it.
    file_ = Descriptor(dup(path == "-" ? STDOUT_FILENO : std::atoi(target.filename().c_str())));
  } else if (replaces_ && (is_in_proc(target) || !S_ISREG(old.st_mode))) {
    file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC | (S_ISREG(old.st_mode) ? O_APPEND : 0)));
  } else {
    // A rename would replace even a file that its owner has protected.
    if (replaces_ ? access(path.c_str(), W_OK) != 0 : absence != ENOENT) fail(replaces_ ? errno : absence);
    target_ = target;
    const mode_t mode = replaces_ ? 0600 : 0666;
    if (staging == Staging::unnamed && access("/proc/self/fd", F_OK) == 0) {
      file_ = Descriptor(open(folder_of(target).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
    }
    if (*file_ < 0) file_ = Descriptor(open(name_temporary(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode));
  }
  if (*file_ < 0) fail(errno);
}

Output::~Output() {
  if (temporary_ != nullptr && temporary_->exists) unlink(temporary_->path.c_str());
  if (temporary_ != nullptr) temporary_->exists = false;
}

// The name is on record before the file exists, so no signal can fall between the two.
const char* Output::name_temporary() {
  std::random_device random;
  temporary_ =
      &temporaries_.add(folder_of(target_) / fmt::format(".zkgpu-{:08x}{:08x}.tmp", random(), random()));
  return temporary_->path.c_str();
}

void Output::reserve(uint64_t bytes) {
  if (!is_staged()) return;
  if (fallocate(*file_, FALLOC_FL_KEEP_SIZE, lseek(*file_, 0, SEEK_CUR), static_cast<off_t>(bytes)) == 0)
    return;
  if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG) fail(errno);
}

void Output::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written =
        file_.retry_until_ready(POLLOUT, [&] { return ::write(*file_, bytes.data(), bytes.size()); });
    if (written <= 0) fail(written == 0 ? ENOSPC : errno);
    bytes = bytes.subspan(static_cast<size_t>(written));
  }
}

void Output::close() {
  if (is_staged() && *file_ >= 0) {
    const std::string unnamed = path_of_descriptor(*file_);
    struct stat old {};
    replaces_ = stat(target_.c_str(), &old) == 0;
    if (replaces_ && !S_ISREG(old.st_mode)) fail(EEXIST);
    if (replaces_ && (!copy_rights(target_, old, *file_) || (fsync(*file_) != 0 && errno != EINVAL)))
      fail(errno);
    if (temporary_ == nullptr &&
        linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name_temporary(), AT_SYMLINK_FOLLOW) != 0) {
      fail(errno);
    }
  }
  // Network file systems report a full disk only here.
  if (!file_.close()) fail(errno);
}

void Output::commit(std::span<Output* const> outputs) {
  for (Output* output : outputs) output->close();
  size_t done = 0;
  try {
    for (; done < outputs.size(); ++done) outputs[done]->replace_target(done + 1 < outputs.size());
  } catch (...) {
    while (done-- > 0) outputs[done]->restore_target();
    throw;
  }
}

// An old file that is kept takes the temporary name, and so goes with this object.
void Output::replace_target(bool keep_old) {
  if (!is_staged()) return;
  const std::string& temporary = temporary_->path;
  if (keep_old && replaces_ ? !swap_names(temporary, target_)
                            : rename(temporary.c_str(), target_.c_str()) != 0) {
    fail(errno);
  }
}

// Should even this fail, the old contents had better stay under the temporary name.
void Output::restore_target() noexcept {
  if (!is_staged()) return;
  temporary_->exists = false;
  replaces_ ? rename(temporary_->path.c_str(), target_.c_str()) : unlink(target_.c_str());
}

void Output::fail(int error) const {
  throw system_failure("cannot write {}: {}", path_ == "-" ? "standard output" : escape(path_),
                       describe_errno(error))
      .as(error == EPIPE ? Failure::closed_pipe : Failure::system);
}

}  // namespace zkgpu::io
