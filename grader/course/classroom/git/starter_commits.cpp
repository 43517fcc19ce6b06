#include "classroom/git/starter_commits.hpp"

#include <functional>
#include <span>

#include "text/digest.hpp"

namespace grader {
namespace {

// Each copy of a template has a first commit of its own, with the same files. Students' own first commits may
// have the same files too.
std::string sameness_of(const Clone& clone, std::size_t index) {
  const GitCommit& commit = clone.history[index];
  if (index > 0 ||
      (!commit.is_from_the_site && commit.author == clone.history.back().author && clone.history.size() > 1))
    return commit.id;
  Digest files;
  for (const std::size_t each : commit.files) files.add(clone.files[each].path, clone.files[each].id);
  return files.hex();
}

// GitHub Classroom commits on top of the template's history, and the student goes on from there.
std::span<const GitCommit> before_classroom(const std::vector<GitCommit>& history) {
  const auto bot = std::ranges::find(history, "github-classroom[bot]", &GitCommit::author);
  const auto is_new = [&](const GitCommit& later) {
    return later.is_a_bots || std::none_of(history.begin(), bot, [&](const GitCommit& each) {
             return each.author == later.author;
           });
  };
  const bool is_taken_over = std::all_of(bot, history.end(), is_new) &&
                             !std::all_of(bot, history.end(), std::mem_fn(&GitCommit::is_a_bots));
  return {history.begin(), is_taken_over ? bot : history.begin()};
}

}  // namespace

std::set<std::string> commits_of_the_starter(const std::vector<ReadClone>& clones) {
  std::map<std::string, std::size_t> built_on;
  std::map<std::string, std::size_t> held;
  std::size_t begun = 0;
  for (const ReadClone& read : clones) {
    const auto& history = read.clone.history;
    begun += history.size() > 1 ? 1U : 0U;
    for (std::size_t i = 0; i + 1 < history.size(); ++i) ++built_on[sameness_of(read.clone, i)];
    for (const GitCommit& commit : history) ++held[commit.id];
  }
  std::set<std::string> ids;
  std::set<std::string> staff;
  for (const ReadClone& read : clones) {
    for (const GitCommit& commit : before_classroom(read.clone.history)) ids.insert(commit.id);
    for (std::size_t i = 0; i < read.clone.history.size(); ++i) {
      const std::size_t count = built_on[sameness_of(read.clone, i)];
      if (count < 2 || 2 * count <= begun) continue;
      ids.insert(read.clone.history[i].id);
      staff.insert(read.clone.history[i].author);
    }
  }
  // A mended starter reaches only some. Its author has no commit that is in one clone alone.
  for (const ReadClone& read : clones) {
    for (const GitCommit& commit : read.clone.history) {
      if (held.at(commit.id) == 1) staff.erase(commit.author);
    }
  }
  for (const ReadClone& read : clones) {
    for (const GitCommit& commit : read.clone.history) {
      if (staff.contains(commit.author)) ids.insert(commit.id);
    }
  }
  return ids;
}

}  // namespace grader
