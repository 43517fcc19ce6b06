#include "os/privacy.hpp"

#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "os/system_error.hpp"

namespace grader {
namespace {

struct Sharing {
  gid_t group = 0;
  // The group's bits of a folder's mode. With none, the group is of no account.
  mode_t rights = 0;
};

// With an access list, a mode's group bits are only a limit, and say nothing of the group.
bool is_shared_by_list_alone(const fs::path& folder) {
  return ::getxattr(folder.c_str(), "system.posix_acl_access", nullptr, 0) > 0 &&
         ::getxattr(folder.c_str(), "system.posix_acl_default", nullptr, 0) <= 0;
}

// A folder in which anyone may write, such as /tmp, is shared with nobody in particular.
Sharing sharing_inside(const fs::path& folder) {
  const struct stat status = status_at(folder);
  // A umask alone can let one's own group write.
  const bool is_on_purpose =
      (status.st_mode & S_ISGID) != 0 || ((status.st_mode & S_IWGRP) != 0 && status.st_gid != ::getegid());
  if (!is_on_purpose || (status.st_mode & S_IWOTH) != 0 || is_shared_by_list_alone(folder)) return {};
  return {status.st_gid, (status.st_mode & S_IWGRP) != 0 ? S_IRWXG : status.st_mode & S_IRWXG};
}

void set_sharing(const fs::path& path, Sharing sharing) {
  const struct stat status = status_at(path);
  const bool is_folder = S_ISDIR(status.st_mode);
  const mode_t own = status.st_mode & S_IRWXU;
  const mode_t shared =
      own | (own >> 3U & sharing.rights) | (is_folder && sharing.rights != 0 ? S_ISGID : 0U);
  const bool has_its_group = sharing.rights == 0 || status.st_gid == sharing.group;
  if ((!is_folder && !S_ISREG(status.st_mode)) || (has_its_group && (status.st_mode & 07777) == shared))
    return;
  const Fd file(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  const bool is_the_groups =
      has_its_group || ::fchown(file.get(), static_cast<uid_t>(-1), sharing.group) == 0;
  ::fchmod(file.get(), is_the_groups ? shared : own);
}

}  // namespace

struct stat status_at(const fs::path& path) {
  struct stat status {};
  ::lstat(path.c_str(), &status);
  return status;
}

void make_private_folder(const fs::path& folder) {
  const fs::path whole = (fs::weakly_canonical(fs::absolute(folder)) / "").parent_path();
  if (!fs::exists(whole.parent_path())) make_private_folder(whole.parent_path());
  if (::mkdir(whole.c_str(), S_IRWXU) != 0 && errno != EEXIST) fail_system("create " + folder.string());
  if ((status_at(whole).st_mode & S_IRWXG) == 0) set_sharing(whole, sharing_inside(whole.parent_path()));
  keep_private(whole);
}

void keep_private(const fs::path& folder) {
  const fs::path whole = fs::canonical(folder);
  const mode_t mode = status_at(whole).st_mode;
  // No umask gives a folder both of these, so it was shared by hand, or by us.
  const bool is_shared_itself = (mode & S_ISGID) != 0 && (mode & S_IWGRP) != 0 && (mode & S_IWOTH) == 0;
  set_sharing(whole, (mode & S_IRWXG) == 0 ? Sharing{}
                                           : sharing_inside(is_shared_itself ? whole : whole.parent_path()));
  const struct stat top = status_at(whole);
  std::error_code error;
  for (fs::recursive_directory_iterator entry(whole, fs::directory_options::skip_permission_denied, error);
       !error && entry != fs::end(entry); entry.increment(error))
    set_sharing(entry->path(), {top.st_gid, top.st_mode & S_IRWXG});
}

bool is_open_to_everyone(const fs::path& folder) {
  return (fs::status(folder).permissions() & fs::perms::others_exec) != fs::perms::none;
}

}  // namespace grader
