#include "os/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <system_error>
#include <tuple>

#include "os/fd.hpp"
#include "os/remove_tree.hpp"
#include "os/system_error.hpp"
#include "text/error.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

std::optional<std::string> read_within_limit(const fs::path& path, std::size_t limit) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file && (errno == EMFILE || errno == ENFILE)) fail_system("open " + path.string());
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) return std::nullopt;
  // Opened without blocking, so that a named pipe with no writer reads as empty instead of hanging.
  if (S_ISFIFO(status.st_mode)) ::fcntl(file.get(), F_SETFL, 0);
  const auto stated_size = static_cast<std::size_t>(status.st_size);
  std::string bytes;
  bytes.reserve(std::min(stated_size, limit));
  std::array<char, 32 * kilobyte> buffer;
  while (stated_size <= limit && bytes.size() <= limit) {
    const ssize_t count = ::read(file.get(), buffer.data(), buffer.size());
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) return std::nullopt;
    if (count > 0) bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  errno = EFBIG;
  return std::nullopt;
}

// Each step may fail, as on a file system with no owners.
void take_after_its_folder(const Fd& made, const fs::path& path, mode_t rights) {
  struct stat folder {};
  if (::stat(path.has_parent_path() ? path.parent_path().c_str() : ".", &folder) != 0) return;
  // What root writes into somebody's folder must not be closed to them.
  if (::geteuid() == 0) std::ignore = ::fchown(made.get(), folder.st_uid, folder.st_gid);
  ::fchmod(made.get(), folder.st_mode & rights);
}

Fd create(const fs::path& path, Mode mode) {
  const bool is_guarded = mode == Mode::guarded;
  const auto open = [&] {
    return Fd(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | (is_guarded ? O_NOFOLLOW : 0),
                     is_guarded                 ? 0600
                     : mode == Mode::executable ? 0777
                                                : 0666));
  };
  Fd file = open();
  if (!file && errno == ENOENT && path.has_parent_path()) {
    if (is_guarded) make_guarded_folder(path.parent_path());
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (error) fail_system("create " + path.parent_path().string(), error.value());
    file = open();
  }
  if (!file) fail_system("write " + path.string());
  if (is_guarded) take_after_its_folder(file, path, 0660);
  return file;
}

}  // namespace

void write_all(const Fd& file, std::string_view bytes, const fs::path& shown_as) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_system("write " + shown_as.string());
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::string read_file(const fs::path& path, std::size_t limit) {
  if (auto bytes = read_within_limit(path, limit)) return std::move(*bytes);
  if (errno == EFBIG)
    fail("{}: larger than the limit of {}; make it smaller", path.string(), size_text(limit));
  fail("{}: cannot read it: {}", path.string(), describe_errno());
}

std::optional<std::string> read_if_present(const fs::path& path, std::size_t limit) {
  return read_within_limit(path, limit);
}

FileSet read_files(const fs::path& folder) {
  FileSet files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (entry->is_regular_file()) files[entry->path().lexically_relative(folder)] = read_file(entry->path());
  }
  if (error) fail_system("list " + folder.string(), error.value());
  return files;
}

void write_file(const fs::path& path, std::string_view bytes, Mode mode) {
  write_all(create(path, mode), bytes, path);
}

void make_guarded_folder(const fs::path& path) {
  if (path.has_parent_path() && !fs::exists(path.parent_path())) make_guarded_folder(path.parent_path());
  if (::mkdir(path.c_str(), 0700) == 0) {
    take_after_its_folder(Fd(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC)), path, S_ISGID | 0770);
  } else if (errno != EEXIST) {
    fail_system("create " + path.string());
  }
}

void write_files(const fs::path& folder, const FileSet& files) {
  for (const auto& [name, bytes] : files) write_file(folder / name, bytes);
}

void write_atomically(const fs::path& path, std::string_view bytes, Mode mode) {
  write_atomically(
      path, [&](const Sink& sink) { sink(bytes); }, mode);
}

static void replace_file(const fs::path& path, const std::function<void(const Sink&)>& produce, Mode mode,
                         bool is_durable) {
  std::error_code ignored;
  if (fs::is_other(fs::status(path, ignored))) {  // such as /dev/null, which must not be replaced
    const Fd device = create(path, Mode::data);
    produce([&](std::string_view bytes) { write_all(device, bytes, path); });
    return;
  }
  const fs::path target = fs::is_symlink(path, ignored) ? fs::weakly_canonical(path) : path;
  const fs::path draft = target.parent_path() / fmt::format(".draft-{}", ::gettid());
  try {
    Fd file = create(draft, mode);
    struct stat old {};
    if ((mode != Mode::guarded || target != path) && ::stat(target.c_str(), &old) == 0)
      ::fchmod(file.get(), old.st_mode & 0777);
    produce([&](std::string_view bytes) { write_all(file, bytes, path); });
    if (is_durable && ::fsync(file.get()) != 0 && errno != EINVAL) fail_system("write " + path.string());
    if (::close(file.release()) != 0 || ::rename(draft.c_str(), target.c_str()) != 0) {
      fail_system("write " + path.string());
    }
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
}

void write_atomically(const fs::path& path, const std::function<void(const Sink&)>& produce, Mode mode) {
  replace_file(path, produce, mode, false);
}

void write_durably(const fs::path& path, std::string_view bytes, Mode mode) {
  replace_file(
      path, [&](const Sink& write) { write(bytes); }, mode, true);
  const Fd folder(::open(fs::canonical(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) ::fsync(folder.get());
}

Fd wait_for_lock(const fs::path& folder) {
  Fd lock(::open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  if (!lock) fail_system("open " + folder.string());
  while (::flock(lock.get(), LOCK_EX) != 0 && errno == EINTR) {
  }
  return lock;
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (const auto& entry : fs::directory_iterator(folder, error)) entries.push_back(entry.path());
  if (error) fail_system("list " + folder.string(), error.value());
  std::ranges::sort(
      entries, [](const fs::path& a, const fs::path& b) { return natural_less(a.native(), b.native()); });
  return entries;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

TempFolder::TempFolder() {
  const char* chosen = std::getenv("TMPDIR");
  // LD_PRELOAD cannot name a file whose path has a space or a colon.
  const bool usable = chosen != nullptr && chosen[0] == '/' &&
                      std::string_view(chosen).find_first_of(" :") == std::string_view::npos;
  const std::string parent = usable ? chosen : "/tmp";
  std::string name = parent + "/grader-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) fail_system("create a folder in " + parent);
  path_ = fs::canonical(name);
}

TempFolder::~TempFolder() { remove_tree(path_.c_str()); }

}  // namespace grader
