#include "os/remove_tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "os/fd.hpp"

namespace grader {
namespace {

constexpr int folder_flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

std::optional<std::vector<std::string>> names_in(int folder) {
  DIR* listing = ::fdopendir(::openat(folder, ".", folder_flags));
  if (listing == nullptr) return std::nullopt;
  std::vector<std::string> names;
  while (const dirent* entry = ::readdir(listing)) {
    const std::string name = entry->d_name;
    if (name != "." && name != "..") names.push_back(name);
  }
  ::closedir(listing);
  return names;
}

// Removes a file or an empty folder. Any other folder is opened up, ready to be entered or moved.
bool remove_leaf(int folder, const std::string& name) {
  if (::unlinkat(folder, name.c_str(), 0) == 0 || errno == ENOENT) return true;
  if (::unlinkat(folder, name.c_str(), AT_REMOVEDIR) == 0) return true;
  if (errno == ENOTEMPTY) ::fchmodat(folder, name.c_str(), S_IRWXU, 0);
  return false;
}

}  // namespace

// Inner folders are moved up to the top instead of entered, so depth needs no stack and no descriptors.
bool empty_folder(const char* path) {
  const Fd top(::open(path, folder_flags));
  auto pending = top ? names_in(top.get()) : std::nullopt;
  if (!pending) return false;
  unsigned long moved = 0;
  while (!pending->empty()) {
    const std::string name = pending->back();
    pending->pop_back();
    if (remove_leaf(top.get(), name)) continue;
    const Fd inner(::openat(top.get(), name.c_str(), folder_flags));
    const auto children = inner ? names_in(inner.get()) : std::nullopt;
    if (!children) return false;
    for (const std::string& child : *children) {
      if (remove_leaf(inner.get(), child)) continue;
      std::string spare;
      do {
        spare = "moved-" + std::to_string(moved++);
      } while (::faccessat(top.get(), spare.c_str(), F_OK, 0) == 0);
      if (::renameat(inner.get(), child.c_str(), top.get(), spare.c_str()) != 0) return false;
      pending->push_back(spare);
    }
    if (!remove_leaf(top.get(), name)) return false;
  }
  return true;
}

bool remove_tree(const char* path) { return empty_folder(path) && ::rmdir(path) == 0; }

}  // namespace grader
