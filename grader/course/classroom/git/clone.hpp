#pragma once

// What grader-git tells of one clone. It answers in CBOR.

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

namespace grader {

// One version of one path.
struct GitFile {
  enum class Kind { file, link, submodule };

  std::string path;
  std::string id;
  Kind kind = Kind::file;
  std::size_t size = 0;

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(GitFile, path, id, kind, size)
};

struct GitCommit {
  std::string id;
  // The committer's: in seconds since 1970, and their clock's minutes east of UTC.
  long long time = 0;
  int offset = 0;
  std::string author;
  bool is_a_bots = false;
  // It was made on GitHub's own pages, as the first of a copied template is.
  bool is_from_the_site = false;
  // Of a merge, the dates of the commits that it brings in.
  std::vector<long long> merged;
  // Places in the clone's `files`. Litter is left out.
  std::vector<std::size_t> files;
  // Why those could not be listed.
  std::string damage;

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(GitCommit, id, time, offset, author, is_a_bots, is_from_the_site, merged,
                                 files, damage)
};

struct Clone {
  // Why there is no history.
  std::string refusal;
  // Empty if HEAD is detached.
  std::string branch;
  // From HEAD by first parents, the oldest first.
  std::vector<GitCommit> history;
  // The oldest of those has a parent that could not be had.
  bool is_cut_short = false;
  // One for each id that was asked for.
  std::vector<GitCommit> named;
  std::vector<GitFile> files;
  // By a name such as "origin/main", the date of each branch's last commit by a person, if HEAD lacks it.
  std::map<std::string, long long> other_branches;
  // Every commit that HEAD or any branch leads to.
  std::set<std::string> reached;

  // Or else the only kind there is. There must be a history.
  [[nodiscard]] const GitCommit& latest_by_a_person() const {
    const auto found =
        std::find_if(history.rbegin(), history.rend(), [](auto& each) { return !each.is_a_bots; });
    return found == history.rend() ? history.back() : *found;
  }

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Clone, refusal, branch, history, is_cut_short, named, files, other_branches,
                                 reached)
};

}  // namespace grader
