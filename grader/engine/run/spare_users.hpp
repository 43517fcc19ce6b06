#pragma once

#include <sys/types.h>

#include "os/files.hpp"

namespace grader {

// For root on a kernel with neither Landlock nor namespaces, as in Docker on an old host. Each of the
// sandbox's folders has an id that no account has. A program runs as the id of its scratch folder, and is in
// the groups of the folders that it may read. What any user may read or write elsewhere, so may it.
class SpareUsers {
 public:
  // It waits for any other grader here, since that has the same ids.
  SpareUsers();

  static uid_t id_of(const fs::path& folder);
  // Closes a new folder to all but its own group.
  static void enclose(const fs::path& folder);

  // Removes what this user has left in /tmp and its like.
  void sweep(uid_t user) const { sweep(user, user); }

  // Something that would let a program get round all this, with its remedy. Empty if there is none.
  [[nodiscard]] std::string gap(const std::vector<fs::path>& secrets) const;

 private:
  void survey(const fs::path& folder);
  void sweep(uid_t first, uid_t last) const;

  // Anyone may add to these, and can change only their own entries.
  std::vector<fs::path> common_folders_;
  // Anyone may change this in a way that leaves no name.
  fs::path unguarded_;
};

}  // namespace grader
