#include "run/shortage.hpp"

#include <sys/statvfs.h>

#include <csignal>
#include <latch>
#include <thread>
#include <variant>

#include "os/files.hpp"
#include "os/system_error.hpp"
#include "run/protocol.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

struct Resource {
  __rlimit_resource id;
  char flag;
  // What `ulimit` counts in.
  rlim_t unit;
  std::string_view name;
};

constexpr Resource open_files{RLIMIT_NOFILE, 'n', 1, "open files"};
constexpr Resource process_count{RLIMIT_NPROC, 'u', 1, "processes"};
constexpr Resource stack_size{RLIMIT_STACK, 's', kilobyte, "stack"};
constexpr Resource file_size{RLIMIT_FSIZE, 'f', kilobyte, "file size"};
constexpr Resource cpu_seconds{RLIMIT_CPU, 't', 1, "CPU time"};
constexpr Resource address_space{RLIMIT_AS, 'v', kilobyte, "memory"};
constexpr Resource data_size{RLIMIT_DATA, 'd', kilobyte, "memory"};

rlim_t hard_limit(const Resource& resource) {
  rlimit limit{};
  ::getrlimit(resource.id, &limit);
  return limit.rlim_max;
}

void require(const Resource& resource, rlim_t needed) {
  if (hard_limit(resource) >= needed) return;
  fail("this account's limit on {} is too low to give a fair verdict; raise `ulimit -{}` to {}",
       resource.name, resource.flag,
       needed == RLIM_INFINITY ? "unlimited" : std::to_string((needed + resource.unit - 1) / resource.unit));
}

rlim_t whole_seconds(const Limits& limits) { return static_cast<rlim_t>(limits.time) / 1000 + 1; }

}  // namespace

unsigned affordable_jobs(unsigned wanted) {
  constexpr rlim_t for_the_grader = 16;
  constexpr rlim_t for_a_run = 16;
  // With its player, and the servers that are kept for it.
  constexpr rlim_t for_each_job = 56;
  require(open_files, for_the_grader + for_a_run);
  rlimit files{};
  ::getrlimit(open_files.id, &files);
  return static_cast<unsigned>(
      std::clamp<rlim_t>((files.rlim_cur - for_the_grader) / for_each_job, 1, wanted));
}

void require_allowance_for(const Limits& limits) {
  require(stack_size, protocol::stack_bytes);
  require(file_size, limits.file_size);
  require(cpu_seconds, whole_seconds(limits));
  require(address_space, limits.memory);
  require(data_size, limits.memory);
}

void require_disk_space(const fs::path& scratch, const Transcript& transcript, const Limits& limits) {
  const std::size_t modest_file = std::min(limits.file_size, 16 * megabyte);
  // A quota does not show in the disk's figures, only in a write that fails.
  if (contains(transcript.errors, describe_errno(EDQUOT))) {
    const fs::path trial = scratch.native() + "-trial";
    write_atomically(trial, std::string(modest_file, 'x'));
    fs::remove(trial);
  }
  // Half-written files may have been deleted, so by now there may be some room again.
  const bool complained = contains(transcript.errors, describe_errno(ENOSPC));
  struct statvfs disk {};
  if (::statvfs(scratch.c_str(), &disk) != 0 || disk.f_blocks == 0) return;
  const std::size_t room = (::geteuid() == 0 ? disk.f_bfree : disk.f_bavail) * disk.f_frsize;
  if (room < (complained ? limits.file_size : modest_file) || (disk.f_files > 0 && disk.f_ffree == 0)) {
    fail_system("run programs in " + scratch.parent_path().string(), ENOSPC);
  }
}

// A compiler seldom needs all that it is offered, so a lower limit matters only once it has run into it.
void require_limits_blameless(const Program& program, const Transcript& failed, const Limits& limits) {
  // Some runtimes complain on stdout.
  const std::string said = lower(failed.errors + failed.output.substr(0, 4 * kilobyte));
  const auto complains_of = [&](std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(signs, [&](std::string_view sign) { return contains(said, sign); });
  };
  if (complains_of({"too many open files"})) require(open_files, protocol::open_files);
  if (failed.ending == Ending(Stopped::file_size) ||
      complains_of({"file size limit exceeded", "file too large"}))
    require(file_size, limits.file_size);
  // The other jobs count against this limit too, and may have ended by now.
  constexpr rlim_t ample_processes = 1024;
  if (complains_of({"resource temporarily unavailable", "eagain", "unable to create native thread",
                    "can't start new thread"}))
    require(process_count, ample_processes);
  if (was_killed(program, failed)) require(cpu_seconds, whole_seconds(limits));
  const bool crashed = std::holds_alternative<Signalled>(failed.ending) ||
                       complains_of({"segmentation fault", "internal compiler error"});
  if (crashed) require(stack_size, protocol::stack_bytes);
  const bool refused_memory =
      complains_of({"out of memory", "memory exhausted", "cannot allocate", "failed to map segment",
                    "could not reserve", "could not allocate", "failed to allocate", "insufficient memory"});
  if (!refused_memory && !(crashed && program.role == Role::compiler)) return;
  for (const Resource& memory : {address_space, data_size})
    require(memory, program.reserves_memory ? RLIM_INFINITY : limits.memory);
}

void require_room_for(std::size_t processes) {
  std::latch finished(1);
  std::vector<std::jthread> threads;
  int error = 0;
  try {
    while (threads.size() < processes) threads.emplace_back([&] { finished.wait(); });
  } catch (const std::system_error& failure) {
    error = failure.code().value();
  }
  finished.count_down();
  if (error != 0) fail_system("start enough processes", error);
}

bool was_killed(const Program& program, const Transcript& transcript) {
  if (transcript.ending == Ending(Signalled{SIGKILL})) return true;
  // A compiler's driver outlives the stage that was killed, and says so.
  return program.role == Role::compiler && !transcript.exited_with(0) &&
         contains(transcript.errors, "Killed");
}

std::size_t kills_for_memory() {
  const Strings words = words_of(read_if_present("/proc/vmstat").value_or(""));
  const auto label = std::ranges::find(words, "oom_kill");
  return words.end() - label < 2 ? 0 : parse_number<std::size_t>(label[1]).value_or(0);
}

}  // namespace grader
