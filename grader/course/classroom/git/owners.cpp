#include "classroom/git/owners.hpp"

#include <array>

#include "classroom/git/reader.hpp"
#include "source/file_kinds.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

bool has_prefix(const fs::path& folder, const std::string& prefix) {
  const std::string name = folder.filename();
  return name.size() > prefix.size() && lower(name).starts_with(lower(prefix));
}

// "lab1" means "lab1-", and not lab10's clones too.
std::string whole_prefix(const std::string& prefix, const std::vector<fs::path>& folders) {
  for (const char* mark : {"-", "_"}) {
    if (!prefix.empty() && is_alphanumeric(prefix.back()) &&
        std::ranges::any_of(folders, [&](const fs::path& each) { return has_prefix(each, prefix + mark); }))
      return prefix + mark;
  }
  return prefix;
}

std::vector<fs::path> folders_of_clones(const fs::path& path, const IntakeOptions& options, Roll& roll) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored))
    fail("{}: this is no folder; --from git takes a folder with one clone for each student", path.string());
  std::vector<fs::path> folders;
  for (const fs::path& each : list_folder(path)) {
    const std::string name = entry_name(each.filename(), {.charset = options.charset});
    if (fs::equivalent(each, options.skipped_folder, ignored)) continue;
    if (name.starts_with('.') || is_litter(name)) {
      roll.accounts.push_back({name, "", "litter"});
    } else if (fs::is_directory(each, ignored) || fs::is_symlink(each, ignored)) {
      folders.push_back(each);
    } else if (one_of(extension_of(name), {".csv", ".tsv", ".xls", ".xlsx", ".yaml", ".yml"})) {
      roll.accounts.push_back({name, "", "unused"});
    } else {
      roll.accounts.push_back({name, "", "problem"});
      roll.problems.push_back({name, "", "Not graded: it is a file, and no clone."});
    }
  }
  if (std::ranges::all_of(folders, [](const fs::path& each) { return git_folder_of(each).empty(); }))
    fail(
        "{}: no folder in it is a clone; give the folder that holds one clone for each student, or leave out "
        "--from git",
        path.string());
  return folders;
}

// GitHub adds "-1" to the name of a repository that exists, and a file manager " (1)" or " copy".
std::string name_before_copying(const std::string& user) {
  static const RE2 copy(R"((?i)(.+?)(?:-\d\d?| ?\(\d+\)|[ _-]+copy(?: \d+)?)+)");
  std::string name;
  return RE2::FullMatch(user, copy, &name) ? folded(name) : "";
}

void query_names(std::vector<CloneOwner>& owners, const UserNames& names, const IntakeOptions& options) {
  std::map<std::string, CloneOwner*> by_user;
  for (CloneOwner& owner : owners) by_user[folded(owner.user)] = &owner;
  for (CloneOwner& owner : owners) {
    if (names.contains(folded(owner.user))) continue;
    const std::string original = name_before_copying(owner.user);
    if (const auto other = by_user.find(original); other != by_user.end()) {
      owner.query = other->second->query = fmt::format(
          "{} and {} may be one student's. If so, keep only the clone that counts, under their user name.",
          other->second->folder.filename().string(), owner.folder.filename().string());
    } else if (names.contains(original)) {
      owner.query = fmt::format("{} may be the clone of {}. If so, give it their user name.",
                                owner.folder.filename().string(), names.at(original).student);
    } else if (!options.user_names.empty()) {
      owner.query = fmt::format("{} has no user name {}. Add it there, to say whose clone this is.",
                                options.user_names.filename().string(), owner.user);
    }
  }
}

void hand_out_recorded(std::vector<CloneOwner>& owners, const UserNames& names, const fs::path& sheet,
                       const std::string& prefix) {
  // A sheet names everyone in one way, and one student's user name may be another's identifier.
  std::array<std::map<std::string, std::size_t>, 3> ways;
  for (std::size_t i = 0; i < owners.size(); ++i) {
    ways[0][folded(owners[i].user)] = ways[1][folded(owners[i].student)] =
        ways[2][folded(owners[i].folder.filename().native())] = i;
  }
  const std::vector<RecordedRow> rows = read_recorded(sheet);
  auto& by_name = *std::ranges::max_element(ways, {}, [&](const auto& way) {
    return std::ranges::count_if(rows,
                                 [&](const RecordedRow& row) { return way.contains(folded(row.whose)); });
  });
  for (const RecordedRow& row : rows) {
    const auto [found, is_absent] = by_name.try_emplace(folded(row.whose), owners.size());
    if (is_absent) {
      const std::string user = row.whose.substr(has_prefix(row.whose, prefix) ? prefix.size() : 0);
      const NamedUser named = names.contains(folded(user)) ? names.at(folded(user)) : NamedUser{user};
      if (ways[1].contains(folded(named.student)) && ways[1].at(folded(named.student)) < owners.size())
        fail("{}: {} is named in another way than the rest; name everyone by user name, identifier or folder",
             row.place, in_quotes(row.whose));
      owners.push_back({.student = named.student,
                        .full_name = named.full_name,
                        .user = user,
                        .folder = prefix + user,
                        .is_absent = true});
    }
    std::vector<RecordedRow>& theirs = owners[found->second].recorded;
    if (!theirs.empty() && (row.commit.empty() || theirs.front().commit.empty())) {
      if (row.commit == theirs.front().commit && row.time == theirs.front().time) continue;
      fail("{}: {} has a row already, at {}; give each row its commit, or keep only one", row.place,
           in_quotes(row.whose), theirs.front().place);
    }
    theirs.push_back(row);
  }
}

}  // namespace

std::vector<CloneOwner> owners_of_clones(const fs::path& path, const IntakeOptions& options, Roll& roll) {
  const std::vector<fs::path> folders = folders_of_clones(path, options, roll);
  const std::string prefix = whole_prefix(options.prefix, folders);
  roll.assignment = prefix.substr(0, prefix.find_last_not_of("-_") + 1);
  const UserNames names = options.user_names.empty() ? UserNames{} : read_user_names(options.user_names);
  std::vector<CloneOwner> owners;
  std::map<std::string, std::size_t> places;
  for (const fs::path& folder : folders) {
    const std::string name = entry_name(folder.filename(), {.charset = options.charset});
    if (!has_prefix(name, prefix)) {
      roll.accounts.push_back({name, "", "problem"});
      roll.problems.push_back(
          {name, "", fmt::format("Not graded: its name does not start with {}.", prefix)});
      continue;
    }
    std::string user = name.substr(prefix.size());
    if (extension_of(user) == ".git" && user != ".git") user = without_extension(user);
    const NamedUser named = names.contains(folded(user)) ? names.at(folded(user)) : NamedUser{user};
    const auto [place, is_new] = places.try_emplace(folded(named.student), owners.size());
    if (is_new) owners.push_back({named.student, named.full_name, user, folder});
    if (!is_new) owners[place->second].twins.push_back(name);
  }
  if (owners.empty())
    fail("{}: no folder's name starts with {}, as {} does not; check --prefix", path.string(),
         in_quotes(prefix), in_quotes(folders.front().filename().native()));
  if (!options.user_names.empty() &&
      std::ranges::none_of(owners, [&](const CloneOwner& each) { return names.contains(folded(each.user)); }))
    fail(
        "{}: no clone has a user name of this sheet's, as {} has not; give what comes before the user names "
        "as --prefix",
        options.user_names.string(), in_quotes(owners.front().user));
  query_names(owners, names, options);
  if (!options.recorded.empty()) hand_out_recorded(owners, names, options.recorded, prefix);
  std::ranges::sort(owners, natural_less, &CloneOwner::student);
  return owners;
}

}  // namespace grader
