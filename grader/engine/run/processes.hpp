#pragma once

// What /proc says about other processes.

#include <sys/stat.h>
#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace grader {

struct ProcessStatus {
  char state = '?';
  pid_t parent = 0;
  std::size_t threads = 0;
  std::chrono::milliseconds cpu{};  // with that of the children it has reaped
  std::size_t resident_bytes = 0;
};

// The system call that a thread is blocked in.
struct BlockedCall {
  long number = 0;
  long first_argument = 0;
};

std::vector<pid_t> all_processes();
std::vector<pid_t> threads_of(pid_t process);
std::optional<ProcessStatus> status_of(pid_t process);
// The file that one of its descriptors stands for.
std::optional<struct stat> file_behind(pid_t process, long descriptor);
// The room taken by files that it holds open, but that have no name any more.
std::size_t unnamed_file_bytes(pid_t process);
std::optional<BlockedCall> blocked_call_of(pid_t thread);
// Exact, where /proc counts in ticks.
std::chrono::nanoseconds cpu_time_of(pid_t process);
struct Region {
  std::size_t start = 0;
  std::size_t end = 0;
  bool is_writable = false;
  // A file's path, a word such as "[vdso]", or nothing.
  std::string name;
};
std::vector<Region> regions_of(pid_t process);

}  // namespace grader
