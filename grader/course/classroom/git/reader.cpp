#include "classroom/git/reader.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>

#include "os/installation.hpp"
#include "os/system_error.hpp"

namespace grader {
namespace {

constexpr std::size_t most_read_from_a_clone = 256 * megabyte;

// The clone is at fault, and not the machine.
class UnreadableClone : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

nlohmann::json ask_about_clone(std::string question, const fs::path& folder, const Strings& ids) {
  const Fd input(::memfd_create("question", MFD_CLOEXEC));
  const Fd output(::memfd_create("answer", MFD_CLOEXEC));
  if (!input || !output) fail_system("read a clone");
  std::string asked;
  nlohmann::json::to_cbor(ids, asked);
  write_all(input, asked, folder);
  ::lseek(input.get(), 0, SEEK_SET);

  std::string program = helper_folder() / "grader-git";
  std::string place = git_folder_of(folder);
  const std::array<char*, 4> arguments{program.data(), question.data(), place.data(), nullptr};
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
  pid_t child = 0;
  const int error = ::posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail_system("start " + program, error);
  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) fail_system("wait for " + program);
  }
  if (!WIFEXITED(status)) throw UnreadableClone("it is damaged, or too large");
  if (WEXITSTATUS(status) > 1) fail("{} does not work; install the grader again", program);

  std::string answer(static_cast<std::size_t>(::lseek(output.get(), 0, SEEK_END)), '\0');
  if (::pread(output.get(), answer.data(), answer.size(), 0) != std::ssize(answer))
    fail_system("read a clone");
  if (WEXITSTATUS(status) == 1) throw UnreadableClone(answer);
  return nlohmann::json::from_cbor(answer);
}

Entry entry_of_git_file(const GitFile& file, const nlohmann::json* bytes, const ReadOptions& options,
                        Spool& spool) {
  const auto refused = [&](const char* why) {
    return Entry{.name = entry_name(file.path, options), .refusal = why};
  };
  if (!stays_inside(entry_name(file.path, options))) return refused("its path leads out of the folder");
  if (file.kind == GitFile::Kind::link) return refused("it is a link or a special file");
  if (file.kind == GitFile::Kind::submodule)
    return refused("it is a submodule, whose files are in another repository");
  if (file.size > largest_read(file.path, options))
    return entry_from(file.path, file.size, "", options, spool);
  const bool may_hold_source = options.is_source(file.path) || is_named_as_archive(file.path);
  if (bytes == nullptr) return refused("the clone's history holds too much to read");
  if (!bytes->is_string()) return refused("the clone lacks it, or it is damaged");
  const auto& text = bytes->get_ref<const std::string&>();
  if (may_hold_source && text.starts_with("version https://git-lfs."))
    return refused("it is kept in Git LFS, and the commit only points to it");
  return entry_from(file.path, text.size(), text, options, spool);
}

}  // namespace

fs::path git_folder_of(const fs::path& folder) {
  std::error_code ignored;
  const auto is_a_folder = [&](const fs::path& path) {
    return fs::is_directory(fs::symlink_status(path, ignored));
  };
  if (!is_a_folder(folder)) return {};
  if (is_a_folder(folder / ".git")) return folder / ".git";
  return is_a_folder(folder / "objects") && fs::exists(fs::symlink_status(folder / "HEAD", ignored))
             ? folder
             : fs::path();
}

Clone read_clone(const fs::path& folder, const Strings& named) {
  std::error_code ignored;
  if (fs::is_symlink(folder, ignored)) return {"it is a link"};
  if (::access(folder.c_str(), R_OK | X_OK) != 0) return {describe_errno()};
  if (git_folder_of(folder).empty())
    return {fs::exists(fs::symlink_status(folder / ".git", ignored))
                ? "its .git points to another place, which is not followed"
                : "it has no .git, and so no dates"};
  try {
    return ask_about_clone("history", folder, named);
  } catch (const UnreadableClone& problem) {
    return {problem.what()};
  }
}

std::vector<Entry> entries_of_clone(const fs::path& folder, const Clone& clone, const ReadOptions& options,
                                    Spool& spool) {
  Strings ids;
  std::map<std::string, std::size_t> places;
  std::size_t total = 0;
  // The newest files are listed first. Source goes before them all, so that nothing can crowd it out.
  for (const bool is_source : {true, false}) {
    for (const GitFile& file : clone.files) {
      if (file.kind != GitFile::Kind::file || options.is_source(file.path) != is_source ||
          file.size > std::min(largest_read(file.path, options), most_read_from_a_clone - total) ||
          !places.try_emplace(file.id, ids.size()).second)
        continue;
      ids.push_back(file.id);
      total += file.size;
    }
  }
  nlohmann::json contents;
  try {
    if (!ids.empty()) contents = ask_about_clone("contents", folder, ids);
  } catch (const UnreadableClone&) {
    contents = std::vector<nlohmann::json>(ids.size());
  }
  std::vector<Entry> entries;
  for (const GitFile& file : clone.files) {
    const auto place = places.find(file.id);
    entries.push_back(entry_of_git_file(file, place == places.end() ? nullptr : &contents.at(place->second),
                                        options, spool));
  }
  return entries;
}

}  // namespace grader
