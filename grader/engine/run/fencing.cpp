// The part of the sandbox that keeps a program from other files than its own.

#include <fmt/format.h>
#include <pwd.h>
#include <sys/stat.h>

#include <system_error>
#include <tuple>

#include "os/installation.hpp"
#include "os/system_error.hpp"
#include "run/acting_as.hpp"
#include "run/cell.hpp"
#include "run/environment.hpp"
#include "run/view.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

constexpr const char* root_of_views = "view";

// Whatever our umask is.
void let_others_read(const fs::path& folder) {
  for (const auto& entry : fs::recursive_directory_iterator(folder)) ::chmod(entry.path().c_str(), 0755);
}

// Each holds the answers to the bundled suites, whichever grader is running.
std::vector<fs::path> installations() {
  std::vector<fs::path> found;
  for (const fs::path& folder :
       {data_folder(), fs::path("/usr/share/grader"), fs::path("/usr/local/share/grader")}) {
    std::error_code absent;
    if (const fs::path real = fs::canonical(folder, absent); !absent) found.push_back(real);
  }
  return found;
}

}  // namespace

void Sandbox::choose_fence() {
  if (!options_.user.empty()) {
    const passwd* account = ::getpwnam(options_.user.c_str());
    if (account == nullptr)
      fail("--run-as: there is no user called {}; create it, or name another", options_.user);
    if (::geteuid() != 0) fail("--run-as works only for root; leave it out");
    user_ = {account->pw_uid, account->pw_gid};
  }
  const bool needs_another_fence = options_.confined && kernel_.landlock_version == 0;
  if (needs_another_fence) fs::create_directory(session_.path() / root_of_views);
  if (user_ || (needs_another_fence && ::geteuid() == 0)) {
    let_others_read(session_.path());
    ::chmod(session_.path().c_str(), 0711);
  }
  fence_ = !options_.confined                                      ? Fence::none
           : kernel_.landlock_version > 0                          ? Fence::landlock
           : can_work_with(Fence::view)                            ? Fence::view
           : ::geteuid() == 0 && can_work_with(Fence::spare_users) ? Fence::spare_users
                                                                   : Fence::none;
}

// A container or a security module may refuse any step, so it is tried from end to end.
bool Sandbox::can_work_with(Fence fence) {
  fence_ = fence;
  try {
    const Program nothing{.executable = "/bin/true", .arguments = {"true"}, .role = Role::compiler};
    if (run_once(nothing, {.pour = true}).transcript.exited_with(0)) {
      if (fence == Fence::spare_users) spare_users_.emplace();
      return true;
    }
  } catch (const Error&) {
    // The next one may do.
  }
  idle_.clear();
  filters_.clear();
  return false;
}

std::optional<std::pair<uid_t, gid_t>> Sandbox::user_of(const Cell& cell) const {
  if (fence_ != Fence::spare_users) return user_;
  return std::pair(SpareUsers::id_of(cell.scratch), SpareUsers::id_of(cell.scratch));
}

void Sandbox::fence_in(Cell& cell, const Program& program, LaunchOrder& order) const {
  std::vector<fs::path> own_folders = program.readable;
  std::erase_if(own_folders, [&](const fs::path& path) { return path.parent_path() != session_.path(); });
  if (program.executable.parent_path().parent_path() == session_.path())
    own_folders.push_back(program.executable.parent_path());

  if (!cell.is_fenced || cell.readable != program.readable || cell.listable != program.listable) {
    FileAccess access{cell.scratch, program.readable, program.listable, options_.secrets};
    append(access.readable, options_.also_readable);
    append(access.readable, std::array{shim_, session_.path() / locale_folder});
    append(access.secrets, installations());
    access.secrets.push_back(session_.path());
    if (fence_ == Fence::landlock) cell.ruleset = make_ruleset(access, kernel_.landlock_version);
    if (fence_ == Fence::view) cell.view = plan_view(access, session_.path() / root_of_views);
    if (changes_user()) std::ranges::for_each(own_folders, let_others_read);
    std::tie(cell.is_fenced, cell.readable, cell.listable) =
        std::tuple(true, program.readable, program.listable);
  }
  if (cell.ruleset) order.descriptors.values.at(order.descriptors.count++) = cell.ruleset.get();
  order.view = cell.view;

  protocol::Launch& settings = order.settings;
  if (const auto user = user_of(cell)) {
    settings.change_user = 1;
    std::tie(settings.user, settings.group) = *user;
  }
  for (const fs::path& folder : own_folders) {
    if (fence_ == Fence::spare_users)
      settings.more_groups.at(settings.more_group_count++) = SpareUsers::id_of(folder);
  }
}

// Opening /dev/stdin is opening the pipe or the terminal again, which only its owner may. gVisor lets nobody
// give a pipe away, so this thread makes them as that user.
Console Sandbox::console_for(const Cell& cell, bool terminal) const {
  const auto user = user_of(cell);
  const ActingAs owner(user ? user->first : ::geteuid());
  return {Keyboard(terminal), Screen(terminal), Screen(false)};
}

void Sandbox::hand_over(const Cell& cell) const {
  const auto user = user_of(cell);
  if (!user) return;
  const auto [id, group] = *user;
  std::vector<fs::path> paths{cell.scratch};
  for (const auto& entry : fs::recursive_directory_iterator(cell.scratch)) paths.push_back(entry.path());
  for (const fs::path& path : paths) {
    if (::lchown(path.c_str(), id, group) != 0) fail_system("hand over " + path.string());
  }
}

std::vector<Layer> Sandbox::layers() const {
  const std::string gap = fence_ == Fence::none
                              ? "a program can read and change any of your files, the answers included (it "
                                "takes Landlock, from Linux 5.13; or user namespaces; or root)"
                          : spare_users_ ? spare_users_->gap(options_.secrets)
                                         : "";
  const std::string means = fence_ == Fence::landlock
                                ? fmt::format("by Landlock, version {}", kernel_.landlock_version)
                            : fence_ == Fence::view ? "by namespaces, since there is no Landlock"
                                                    : "by separate users, since there is no Landlock";
  const auto layer = [](const char* name, bool present, bool essential, const char* without_it) {
    return Layer{name, present, essential, present ? "" : without_it};
  };
  return {
      {"file protection", gap.empty(), true, gap.empty() ? means : gap},
      layer("seccomp", kernel_.seccomp, true,
            "a program can use the network, change file modes and signal other processes"),
      layer("seccomp listener", kernel_.listener, false,
            "waits for input are found by watching /proc, which is slower"),
      layer("fixed addresses", kernel_.fixed_addresses, false,
            "a program that reads uninitialised memory may get another mark on a regrade"),
  };
}

}  // namespace grader
