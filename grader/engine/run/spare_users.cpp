#include "run/spare_users.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/statvfs.h>

#include <set>
#include <system_error>

#include "os/privacy.hpp"
#include "os/remove_tree.hpp"
#include "os/system_error.hpp"

namespace grader {
namespace {

// Above those that directory services and container managers give out.
constexpr uid_t first_spare_id = 2'100'000'000;
constexpr uid_t last_spare_id = first_spare_id + 9'999'999;

bool anyone_can_read(const fs::path& path) {
  for (fs::path above = path; above.has_relative_path();) {
    above = above.parent_path();
    if ((status_at(above).st_mode & S_IXOTH) == 0) return false;
  }
  const mode_t mode = status_at(path).st_mode;
  return (mode & (S_ISDIR(mode) ? S_IROTH | S_IXOTH : S_IROTH)) != 0;
}

bool is_on_a_writable_disk(const fs::path& path) {
  struct statvfs disk {};
  return ::statvfs(path.c_str(), &disk) != 0 || (disk.f_flag & ST_RDONLY) == 0;
}

Fd wait_for_turn() {
  constexpr const char* folder = "/run/grader";
  ::mkdir(folder, 0700);
  return wait_for_lock(folder);
}

}  // namespace

SpareUsers::SpareUsers() {
  static const Fd turn = wait_for_turn();
  survey("/");
  // A grader that was killed could not.
  sweep(first_spare_id, last_spare_id);
}

uid_t SpareUsers::id_of(const fs::path& folder) {
  return first_spare_id + parse_number<uid_t>(folder.filename().native()).value();
}

void SpareUsers::enclose(const fs::path& folder) {
  if (::chown(folder.c_str(), 0, id_of(folder)) != 0 || ::chmod(folder.c_str(), 0750) != 0)
    fail_system("set aside " + folder.string());
}

void SpareUsers::survey(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const fs::path& path = entry->path();
    const struct stat status = status_at(path);
    const bool is_a_way_on = S_ISDIR(status.st_mode) && (status.st_mode & S_IXOTH) != 0;
    const bool is_left_over = status.st_uid >= first_spare_id && status.st_uid <= last_spare_id;
    if (is_left_over || path == "/proc" || path == "/sys") continue;
    if ((is_a_way_on || S_ISREG(status.st_mode)) && (status.st_mode & S_IWOTH) != 0 &&
        is_on_a_writable_disk(path)) {
      if (is_a_way_on) common_folders_.push_back(path);
      if (!is_a_way_on || (status.st_mode & S_ISVTX) == 0) unguarded_ = path;
    }
    if (is_a_way_on) survey(path);
  }
}

void SpareUsers::sweep(uid_t first, uid_t last) const {
  for (const fs::path& folder : common_folders_) {
    std::error_code error;
    bool was_used = false;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      const char* name = entry->path().c_str();
      const uid_t owner = status_at(name).st_uid;
      if (owner < first || owner > last) continue;
      if (::unlink(name) != 0 && !remove_tree(name)) fail_system("remove " + entry->path().string());
      was_used = true;
    }
    // The moment at which a program last changed it could be a message too.
    if (was_used) ::utimensat(AT_FDCWD, folder.c_str(), nullptr, 0);
  }
}

std::string SpareUsers::gap(const std::vector<fs::path>& secrets) const {
  Strings open;
  for (const fs::path& secret : std::set(secrets.begin(), secrets.end())) {
    if (anyone_can_read(secret)) open.push_back(shell_word(secret.native()));
  }
  if (!open.empty())
    return fmt::format("a program can read {}, as every user can (to close that, run `chmod o-rwx {}`)",
                       open.front(), join(open, " "));
  if (unguarded_.empty()) return "";
  return fmt::format(
      "one case can leave word for another in {}, which every user can change (`chmod o-w {}` closes it)",
      unguarded_.string(), shell_word(unguarded_.native()));
}

}  // namespace grader
