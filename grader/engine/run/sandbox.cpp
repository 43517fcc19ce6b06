#include "run/sandbox.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <chrono>
#include <set>
#include <system_error>
#include <thread>

#include "os/files.hpp"
#include "os/installation.hpp"
#include "os/remove_tree.hpp"
#include "os/system_error.hpp"
#include "run/cell.hpp"
#include "run/environment.hpp"
#include "run/processes.hpp"
#include "run/shortage.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// RLIMIT_NPROC counts all of a user's threads, so it is only a backstop for when there is no listener.
rlim_t process_backstop(const Limits& limits) {
  static const std::size_t already_running = [] {
    std::size_t threads = 0;
    for (const pid_t process : all_processes())
      threads += status_of(process).value_or(ProcessStatus{}).threads;
    return threads;
  }();
  return already_running + 16 * limits.processes;
}

// The limits proper are judged from what was used. These stop a program that outruns our looks at it.
protocol::Launch backstops(const Program& program, const RunRequest& request, const Kernel& kernel) {
  const Limits& limits = request.conditions.limits;
  protocol::Launch settings;
  constexpr rlim_t spare_seconds = 30;
  settings.cpu_seconds = static_cast<rlim_t>(limits.time) / 1000 + spare_seconds;
  settings.data_bytes = program.reserves_memory
                            ? RLIM_INFINITY
                            : 2 * limits.memory + 8 * megabyte * limits.processes + 512 * megabyte;
  settings.file_bytes = limits.file_size;
  if (!kernel.listener) settings.processes = process_backstop(limits);
  settings.listen = kernel.listener ? 1 : 0;
  settings.own_proc = !program.takes_whole_shim || program.reserves_memory || program.needs_terminal ? 1 : 0;
  return settings;
}

// In megabytes. A virtual machine needs some memory of its own, and keeps its garbage unless it knows the
// rest.
std::string heap_within(const Limits& limits) {
  constexpr std::size_t own_needs = 48;
  return std::to_string(std::max(limits.memory / megabyte, own_needs + 16) - own_needs);
}

// Any change to a file under these paths changes this.
std::string stamp_of(const std::vector<fs::path>& paths, const std::vector<fs::path>& secrets) {
  std::set<std::string> stamps;
  const auto add = [&](const fs::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) == 0)
      stamps.insert(S_ISREG(status.st_mode) ? digest_of(path.native(), status.st_size, status.st_mode,
                                                        status.st_mtim.tv_sec, status.st_mtim.tv_nsec)
                                            : path.native());
  };
  std::error_code ignored;
  for (const fs::path& path : paths) {
    add(path);
    for (fs::recursive_directory_iterator
             entry(fs::canonical(path, ignored), fs::directory_options::skip_permission_denied, ignored),
         end;
         entry != end; entry.increment(ignored)) {
      has(secrets, entry->path()) ? entry.disable_recursion_pending() : add(entry->path());
    }
  }
  return digest_of(stamps);
}

FileSet collect_files(const fs::path& scratch, const Program& program, const RunRequest& request) {
  Strings names = request.wanted_files;
  append(names, program.reports);
  if (request.want_all_files) {
    for (const auto& entry : fs::recursive_directory_iterator(scratch))
      names.push_back(entry.path().lexically_relative(scratch));
  }
  FileSet files;
  for (const std::string& name : names) {
    std::error_code error;
    const fs::path path = fs::canonical(scratch / name, error);
    if (error || !is_within(path, scratch) || !fs::is_regular_file(path, error)) continue;
    if (auto bytes = read_if_present(path)) files[name] = std::move(*bytes);
  }
  return files;
}

}  // namespace

Sandbox::Sandbox(SandboxOptions options)
    : options_(std::move(options)), kernel_(probe_kernel()), shim_(session_.path() / "shim.so") {
  write_file(shim_, read_file(helper_folder() / "shim.so"), Mode::executable);
  struct statvfs disk {};
  if (::statvfs(shim_.c_str(), &disk) == 0 && (disk.f_flag & ST_NOEXEC) != 0) {
    fail("programs cannot be run from {} (it is mounted noexec); set TMPDIR to another folder",
         session_.path().parent_path().string());
  }
  write_files(session_.path() / locale_folder, read_files(helper_folder() / locale_folder));
  for (fs::path& secret : options_.secrets) {
    std::error_code ignored;
    secret = fs::weakly_canonical(fs::absolute(secret), ignored);
  }
  choose_fence();
}

Sandbox::~Sandbox() = default;

std::string Sandbox::identity() const {
  return digest_of(options_.confined, options_.user, stamp_of(options_.also_readable, options_.secrets),
                   fence_, kernel_.landlock_version, kernel_.seccomp, kernel_.listener,
                   kernel_.fixed_addresses);
}

fs::path Sandbox::make_folder() {
  const std::scoped_lock lock(mutex_);
  // Names are all one length, because the length of a path moves the program's stack.
  fs::path folder = session_.path() / fmt::format("{:07}", folders_made_++);
  if (::mkdir(folder.c_str(), 0755) != 0) fail_system("create " + folder.string());
  if (fence_ == Fence::spare_users) SpareUsers::enclose(folder);
  return folder;
}

std::string_view Sandbox::filter_for(Role role) {
  const std::scoped_lock lock(mutex_);
  if (!filters_.contains(role)) filters_[role] = make_call_filter(kernel_, fence_, role, options_.confined);
  return filters_.at(role);
}

Transcript Sandbox::run(const Program& program, const RunRequest& request) {
  if (program.role == Role::candidate) require_allowance_for(request.conditions.limits);
  Attempt attempt = run_once(program, request);
  if (attempt.was_spoiled && !request.can_be_repeated())
    fail("a run was disturbed as it printed; run this again, or add --plain");
  if (!request.can_be_repeated()) return std::move(attempt.transcript);
  // A program that kills or suspends itself does so again. One to which the machine did it gets a fair run.
  constexpr int most_repeats = 2;
  const auto again = [&] {
    Program unwatched = program;
    unwatched.is_self_contained = false;
    return run_once(unwatched, request);
  };
  if (attempt.was_spoiled) attempt = again();
  for (int repeat = 0; attempt.was_suspended && repeat < most_repeats; ++repeat) attempt = again();
  if (was_killed(program, attempt.transcript)) {
    const std::size_t kills_before = kills_for_memory();
    attempt = again();
    if (was_killed(program, attempt.transcript) && kills_for_memory() > kills_before)
      fail("this machine ran out of memory and killed a program; free some, or use a smaller -j");
  }
  return std::move(attempt.transcript);
}

Sandbox::Attempt Sandbox::run_once(const Program& program, const RunRequest& request) {
  const Turnstile::Pass pass(turnstile_, request.is_hidden && fence_ != Fence::landlock);
  Errand errand = errand_for(program, request);
  auto cell = take_cell(errand);
  const bool is_served = is_worth_serving(*cell, std::move(errand));
  std::optional<Attempt> attempt = is_served ? serve_in(*cell, program, request) : std::nullopt;
  if (!attempt) {
    cell->server.reset();
    if (is_served && !empty_folder(cell->scratch.c_str()))
      cell = std::make_unique<Cell>(session_.path(), make_folder());
    attempt = launch_in(*cell, program, request);
  }
  if (spare_users_) spare_users_->sweep(SpareUsers::id_of(cell->scratch));
  if (empty_folder(cell->scratch.c_str())) put_back(std::move(cell));
  return std::move(*attempt);
}

LaunchOrder Sandbox::order_for(Cell& cell, const Program& program, const RunRequest& request, Role role) {
  LaunchOrder order{.settings = backstops(program, request, kernel_),
                    .filter = filter_for(role),
                    .executable = program.executable,
                    .arguments = program.arguments,
                    .environment = environment_for(program, request, cell.scratch, shim_),
                    .descriptors = {.count = 3}};
  fence_in(cell, program, order);
  // A server's part of /proc would tell one case about another.
  if (role == Role::server) order.settings.own_proc = 0;
  for (std::string& argument : order.arguments)
    argument = replace_all(argument, "{heap}", heap_within(request.conditions.limits));
  append(order.arguments, request.conditions.args);
  return order;
}

Sandbox::Attempt Sandbox::launch_in(Cell& cell, const Program& program, const RunRequest& request) {
  write_files(cell.scratch, request.conditions.files);
  Console console = console_for(cell, program.needs_terminal && !request.pour);
  hand_over(cell);
  LaunchOrder order = order_for(cell, program, request, program.role);
  std::ranges::copy(
      std::array{console.keyboard.program_end(), console.output.program_end(), console.errors.program_end()},
      order.descriptors.values.begin());
  Launched launched = cell.warden.launch(order);
  // A warden that another thread is starting holds, for a moment, the descriptor we wrote the program with.
  for (int attempt = 0; launched.exec_error == ETXTBSY && attempt < 500; ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    launched = cell.warden.launch(order);
  }
  if (has(std::array{EACCES, ENOENT, ENOEXEC}, launched.exec_error))
    throw Unstartable(fmt::format(
        "cannot start {}: {}{}", program.executable.string(), describe_errno(launched.exec_error),
        changes_user() ? "; programs run as another user here, so put it where every user can reach it"
                       : ""));
  if (launched.exec_error != 0) fail_system("start " + program.executable.string(), launched.exec_error);
  launched.role = program.role;

  Conversation conversation(request, console, cell.warden, std::move(launched), cell.scratch,
                            options_.plain ? Foresight::none : foresight_for(program));
  Transcript transcript = conversation.hold();
  // The kernel kills a program that it cannot load.
  if (program.static_bytes > order.settings.data_bytes) transcript.ending = Stopped::memory;
  return conclude(cell, program, request, conversation, std::move(transcript));
}

Sandbox::Attempt Sandbox::conclude(const Cell& cell, const Program& program, const RunRequest& request,
                                   const Conversation& conversation, Transcript transcript) const {
  const Limits& limits = request.conditions.limits;
  if (!transcript.exited_with(0)) require_limits_blameless(program, transcript, limits);
  if (transcript.ending == Ending(Stopped::file_size)) return {std::move(transcript)};
  require_disk_space(cell.scratch, transcript, limits);
  // A program that could not start another may go wrong in any way. A compiler says so by failing.
  const std::size_t started = kernel_.listener            ? conversation.processes_started()
                              : transcript.exited_with(0) ? 0
                                                          : 4;
  const bool in_doubt = program.role == Role::candidate ? transcript.ending != Ending(Stopped::processes)
                                                        : !transcript.exited_with(0);
  if (started > 0 && in_doubt) require_room_for(std::min(started + 1, limits.processes));
  transcript.files = collect_files(cell.scratch, program, request);
  return {std::move(transcript), conversation.was_suspended(), conversation.was_spoiled()};
}

}  // namespace grader
