#include "run/enter_view.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <array>
#include <climits>
#include <cstdio>

#include "os/fd.hpp"
#include "run/protocol.hpp"

namespace grader {
namespace {

bool set_own(const char* setting, const char* text) {
  const Fd file(::open(setting, O_WRONLY | O_CLOEXEC));
  return file && ::write(file.get(), text, std::strlen(text)) > 0;
}

bool keep_id(const char* map, unsigned id) {
  std::array<char, 32> line{};
  std::snprintf(line.data(), line.size(), "%u %u 1", id, id);
  return set_own(map, line.data());
}

bool leave_namespaces() {
  const uid_t user = ::geteuid();
  const gid_t group = ::getegid();
  // gVisor has no such file as setgroups.
  return ::unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 &&
         (set_own("/proc/self/setgroups", "deny") || errno == ENOENT) &&
         keep_id("/proc/self/uid_map", user) && keep_id("/proc/self/gid_map", group) &&
         ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0;
}

bool cover(const char* folder) { return ::mount("none", folder, "tmpfs", MS_NOSUID, "mode=755") == 0; }

bool bind(const char* from, const char* to) {
  return ::mount(from, to, nullptr, MS_BIND | MS_REC, nullptr) == 0;
}

// A mount that cannot be reached needs no seal. One that can keeps the flags that we may not take off.
bool seal(const char* point) {
  struct statvfs now {};
  if (::statvfs(point, &now) != 0 || (now.f_flag & ST_RDONLY) != 0) return true;
  const unsigned long kept = now.f_flag & (ST_NOSUID | ST_NODEV | ST_NOEXEC);
  return ::mount(nullptr, point, nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | kept, nullptr) == 0;
}

}  // namespace

bool enter_view(std::span<char* const> steps) {
  using enum protocol::ViewStep;
  std::array<char, PATH_MAX> scratch{};
  if (::getcwd(scratch.data(), scratch.size()) == nullptr || !leave_namespaces()) return false;
  const char* root = steps.front() + 1;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const char* path = steps[i] + 1;
    // Where that is in the view, whose top is the current folder.
    const char* here = path[1] == '\0' ? root : path + 1;
    bool done = false;
    switch (static_cast<protocol::ViewStep>(*steps[i])) {
      case begin: done = grader::cover(root); break;
      case folder: done = ::mkdir(here, 0755) == 0 || errno == EEXIST; break;
      case file: done = static_cast<bool>(Fd(::open(here, O_CREAT | O_WRONLY | O_CLOEXEC, 0644))); break;
      case link: done = ::symlink(steps[++i], here) == 0; break;
      case show:
      case lend: done = bind(path, here); break;
      case cover: done = grader::cover(here); break;
      case blank: done = bind("/dev/null", here); break;
      case seal: done = grader::seal(here); break;
    }
    if (!done || (here == root || i == 0 ? ::chdir(root) : 0) != 0) return false;
  }
  return ::chroot(".") == 0 && ::chdir(scratch.data()) == 0;
}

}  // namespace grader
