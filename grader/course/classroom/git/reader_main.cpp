// grader-git reads one clone for `batch`. It is a program of its own, so that only it loads libgit2, and so
// that a clone which breaks the library or eats memory costs no other student anything.
//
//   grader-git history GIT-FOLDER    takes a list of ids or their starts, and gives a Clone
//   grader-git contents GIT-FOLDER   takes a list of ids, and gives each file's bytes, or null
//
// The folder is never opened as a repository. libgit2 is given its objects alone, so no setting, hook,
// filter, alternate, graft or replacement is read, and it does not matter who owns it.

#include <git2.h>
#include <git2/odb_backend.h>
#include <git2/sys/odb_backend.h>
#include <sys/resource.h>

#include <iostream>
#include <memory>

#include "classroom/git/clone.hpp"
#include "os/files.hpp"
#include "source/file_kinds.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t most_commits = 2'000;
constexpr std::size_t most_commits_of_all_branches = 100'000;
constexpr std::size_t most_paths = 5'000;
constexpr std::size_t longest_path = 1'000;

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;
using Refs = std::map<std::string, std::string>;

void check(int status) {
  if (status < 0) fail("{}", git_error_last() == nullptr ? "it is damaged" : git_error_last()->message);
}

std::string text_of(const git_oid* id) { return git_oid_tostr_s(id); }

git_oid id_from(const std::string& text) {
  git_oid id{};
  check(git_oid_fromstrn(&id, text.data(), text.size()));
  return id;
}

// A link could lead to another student's clone, and a pipe would never end.
void require_plain_files(const fs::path& folder) {
  const auto require = [&](const fs::path& path) {
    const auto status = fs::symlink_status(path);
    if (fs::exists(status) && !fs::is_directory(status) && !fs::is_regular_file(status))
      fail("its {} is a link or a special file", path.lexically_relative(folder).string());
    return fs::is_directory(status);
  };
  for (const char* name : {"HEAD", "packed-refs", "refs", "objects"}) {
    if (!require(folder / name)) continue;
    for (const auto& entry : fs::recursive_directory_iterator(folder / name)) require(entry.path());
  }
}

Refs branches_in(const fs::path& folder) {
  Refs refs;
  for (const std::string& line : lines_of(read_if_present(folder / "packed-refs").value_or(""))) {
    if (const Strings words = words_of(line); words.size() == 2) refs[words[1]] = words[0];
  }
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(folder / "refs", absent)) {
    if (entry.is_regular_file())
      refs[entry.path().lexically_relative(folder)] = trim(read_file(entry.path()));
  }
  std::erase_if(refs, [](const auto& ref) {
    return (!ref.first.starts_with("refs/heads/") && !ref.first.starts_with("refs/remotes/")) ||
           ref.second.starts_with("ref:");
  });
  return refs;
}

class Objects {
 public:
  explicit Objects(const fs::path& folder) {
    git_odb_backend* packed = nullptr;
    git_odb_backend* loose = nullptr;
    check(git_odb_new(&store_));
    check(git_odb_backend_pack(&packed, (folder / "objects").c_str()));
    check(git_odb_backend_loose(&loose, (folder / "objects").c_str(), -1, 0, 0, 0));
    check(git_odb_add_backend(store_, packed, 2));
    check(git_odb_add_backend(store_, loose, 1));
    check(git_repository_wrap_odb(&repository_, store_));
  }
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;
  ~Objects() {
    git_repository_free(repository_);
    git_odb_free(store_);
  }

  // Null if no one commit's id starts like that.
  [[nodiscard]] Owned<git_commit> commit(const std::string& start) const {
    git_commit* found = nullptr;
    if (git_oid id{}; git_oid_fromstrn(&id, start.data(), start.size()) == 0)
      git_commit_lookup_prefix(&found, repository_, &id, start.size());
    return {found, git_commit_free};
  }

  [[nodiscard]] Owned<git_tree> tree(const git_oid* id) const {
    git_tree* found = nullptr;
    check(git_tree_lookup(&found, repository_, id));
    return {found, git_tree_free};
  }

  // 0 for one that is missing, which matters only if its contents are wanted.
  [[nodiscard]] std::size_t size(const git_oid* id) const {
    std::size_t size = 0;
    git_object_t type{};
    return git_odb_read_header(&size, &type, store_, id) == 0 ? size : 0;
  }

  [[nodiscard]] nlohmann::json contents(const std::string& name) const {
    const git_oid id = id_from(name);
    git_blob* found = nullptr;
    if (git_blob_lookup(&found, repository_, &id) < 0) return nullptr;
    const Owned<git_blob> blob(found, git_blob_free);
    return std::string(static_cast<const char*>(git_blob_rawcontent(found)), git_blob_rawsize(found));
  }

 private:
  git_odb* store_ = nullptr;
  git_repository* repository_ = nullptr;
};

bool is_by_a_bot(const git_commit* commit) {
  return std::string_view(git_commit_author(commit)->name).ends_with("[bot]");
}

class Historian {
 public:
  explicit Historian(const fs::path& folder) : folder_(folder), objects_(folder) {}

  Clone read(const Strings& asked) {
    const Refs branches = branches_in(folder_);
    const std::string head = head_among(branches);
    for (auto commit = objects_.commit(head); commit && clone_.history.size() < most_commits;) {
      clone_.history.push_back(describe(commit.get()));
      clone_.is_cut_short = git_commit_parentcount(commit.get()) > 0;
      if (!clone_.is_cut_short) break;
      commit = objects_.commit(text_of(git_commit_parent_id(commit.get(), 0)));
    }
    if (clone_.history.empty()) fail("its latest commit is missing or damaged");
    std::ranges::reverse(clone_.history);
    for (GitCommit& each : clone_.history) each.merged = reach(each.id);
    for (const auto& [name, id] : branches) {
      if (const auto date = date_of_unreached_work(id))
        clone_.other_branches[name.substr(name.find('/', name.find('/') + 1) + 1)] = *date;
    }
    for (const auto& [name, id] : branches) reach(id);
    for (const std::string& start : asked) {
      const auto commit = objects_.commit(start);
      clone_.named.push_back(commit ? describe(commit.get())
                                    : GitCommit{.id = start, .damage = "the clone has no such commit"});
    }
    return std::move(clone_);
  }

 private:
  std::string head_among(const Refs& branches) {
    constexpr std::string_view on_a_branch = "ref: refs/heads/";
    std::string head(trim(read_if_present(folder_ / "HEAD").value_or("")));
    if (head.starts_with(on_a_branch)) {
      clone_.branch = head.substr(on_a_branch.size());
      if (clone_.branch == ".invalid") fail("its branches are in a reftable, which the grader does not read");
      if (branches.empty()) fail("it has no commits");
      const auto found = branches.find("refs/heads/" + clone_.branch);
      if (found == branches.end())
        fail("the branch that is checked out, {}, has no commits", in_quotes(clone_.branch));
      head = found->second;
    }
    if (head.size() == 64) fail("its ids are SHA-256, which the grader does not read");
    if (head.size() != 40) fail("its HEAD is missing or damaged");
    return head;
  }

  // Bots commit on top of people's work.
  [[nodiscard]] std::optional<long long> date_of_unreached_work(std::string id) const {
    for (std::size_t count = 0; count < most_commits && !clone_.reached.contains(id); ++count) {
      const auto commit = objects_.commit(id);
      if (commit && !is_by_a_bot(commit.get())) return git_commit_time(commit.get());
      if (!commit || git_commit_parentcount(commit.get()) == 0) break;
      id = text_of(git_commit_parent_id(commit.get(), 0));
    }
    return std::nullopt;
  }

  // The dates of people's commits that this one is the first to reach.
  std::vector<long long> reach(const std::string& from) {
    std::vector<long long> dates;
    for (Strings open{from}; !open.empty() && clone_.reached.size() < most_commits_of_all_branches;) {
      const std::string id = std::move(open.back());
      open.pop_back();
      const auto commit =
          clone_.reached.insert(id).second ? objects_.commit(id) : Owned<git_commit>(nullptr, nullptr);
      if (!commit) continue;
      if (id != from && !is_by_a_bot(commit.get())) dates.push_back(git_commit_time(commit.get()));
      for (unsigned i = 0; i < git_commit_parentcount(commit.get()); ++i)
        open.push_back(text_of(git_commit_parent_id(commit.get(), i)));
    }
    return dates;
  }

  GitCommit describe(const git_commit* commit) {
    GitCommit facts{text_of(git_commit_id(commit)),
                    git_commit_time(commit),
                    git_commit_time_offset(commit),
                    git_commit_author(commit)->name,
                    is_by_a_bot(commit),
                    std::string_view(git_commit_committer(commit)->name) == "GitHub"};
    try {
      std::size_t paths = 0;
      list(git_commit_tree_id(commit), "", facts.files, paths);
    } catch (const Error& error) {
      facts.files.clear();
      facts.damage = error.what();
    }
    return facts;
  }

  // Folders count too, since a few small trees can name one another a billion times.
  void list(const git_oid* id, const std::string& folder, std::vector<std::size_t>& files,
            std::size_t& paths) {
    const auto tree = objects_.tree(id);
    for (std::size_t i = 0; i < git_tree_entrycount(tree.get()); ++i) {
      const git_tree_entry* entry = git_tree_entry_byindex(tree.get(), i);
      const git_oid* inner = git_tree_entry_id(entry);
      const git_filemode_t mode = git_tree_entry_filemode(entry);
      const std::string path = folder + git_tree_entry_name(entry) + (mode == GIT_FILEMODE_TREE ? "/" : "");
      if (is_litter(path)) continue;
      if (++paths > most_paths) fail("it holds more than {} files", most_paths);
      if (path.size() > longest_path) fail("it has a path of more than {} bytes", longest_path);
      if (mode == GIT_FILEMODE_TREE) {
        list(inner, path, files, paths);
        continue;
      }
      const auto kind = mode == GIT_FILEMODE_COMMIT ? GitFile::Kind::submodule
                        : mode == GIT_FILEMODE_LINK ? GitFile::Kind::link
                                                    : GitFile::Kind::file;
      const auto [place, is_new] = places_.try_emplace({path, text_of(inner), kind}, clone_.files.size());
      if (is_new) clone_.files.push_back({path, text_of(inner), kind, objects_.size(inner)});
      files.push_back(place->second);
    }
  }

  fs::path folder_;
  Objects objects_;
  Clone clone_;
  std::map<std::tuple<std::string, std::string, GitFile::Kind>, std::size_t> places_;
};

nlohmann::json answer(std::string_view question, const fs::path& folder, const Strings& ids) {
  require_plain_files(folder);
  if (question == "history") return Historian(folder).read(ids);
  const Objects objects(folder);
  auto all = nlohmann::json::array();
  for (const std::string& id : ids) all.push_back(objects.contents(id));
  return all;
}

void limit_ourselves() {
  constexpr rlimit memory{2048 * megabyte, 2048 * megabyte};
  constexpr rlimit cpu_seconds{60, 60};
  constexpr rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_DATA, &memory);
  ::setrlimit(RLIMIT_CPU, &cpu_seconds);
  ::setrlimit(RLIMIT_CORE, &no_core);
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  grader::limit_ourselves();
  git_libgit2_init();
  std::ios::sync_with_stdio(false);
  nlohmann::json::to_cbor(grader::answer(argv[1], argv[2], nlohmann::json::from_cbor(std::cin)), std::cout);
  return std::cout.flush() ? 0 : 2;
} catch (const std::exception& error) {
  std::cout << error.what();
  return 1;
}
