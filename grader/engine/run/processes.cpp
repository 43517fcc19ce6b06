#include "run/processes.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>

#include "os/fd.hpp"

namespace grader {
namespace {

std::string path_of(pid_t process, const char* entry) {
  return "/proc/" + std::to_string(process) + "/" + entry;
}

// Root may look into another user's process only with CAP_SYS_PTRACE, which Docker withholds. That user may.
// These are the bare calls, which change this thread alone.
class AsOwnerOf {
 public:
  explicit AsOwnerOf(pid_t process) {
    struct stat owner {};
    is_changed_ = ::geteuid() == 0 && ::stat(path_of(process, "").c_str(), &owner) == 0 && owner.st_uid != 0;
    if (!is_changed_) return;
    own_group_ = ::getegid();
    ::syscall(SYS_setresgid, -1, owner.st_gid, -1);
    ::syscall(SYS_setresuid, -1, owner.st_uid, -1);
  }
  AsOwnerOf(const AsOwnerOf&) = delete;
  AsOwnerOf& operator=(const AsOwnerOf&) = delete;
  ~AsOwnerOf() {
    if (!is_changed_) return;
    ::syscall(SYS_setresuid, -1, 0, -1);
    ::syscall(SYS_setresgid, -1, own_group_, -1);
  }

 private:
  bool is_changed_ = false;
  gid_t own_group_ = 0;
};

std::vector<pid_t> numbers_in(const std::string& folder) {
  std::vector<pid_t> numbers;
  DIR* listing = ::opendir(folder.c_str());
  if (listing == nullptr) return numbers;
  while (const dirent* entry = ::readdir(listing)) {
    if (const long number = std::strtol(entry->d_name, nullptr, 10); number > 0)
      numbers.push_back(static_cast<pid_t>(number));
  }
  ::closedir(listing);
  return numbers;
}

std::string read_entry(pid_t process, const char* entry) {
  const Fd file(::open(path_of(process, entry).c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 1024> buffer{};
  const ssize_t count = ::read(file.get(), buffer.data(), buffer.size());
  return {buffer.data(), count < 0 ? 0 : static_cast<std::size_t>(count)};
}

}  // namespace

std::vector<pid_t> all_processes() { return numbers_in("/proc"); }

std::vector<pid_t> threads_of(pid_t process) { return numbers_in(path_of(process, "task")); }

std::optional<ProcessStatus> status_of(pid_t process) {
  std::string text = read_entry(process, "stat");
  // The name comes before the fields, in parentheses, and may hold anything.
  const std::size_t name_end = text.rfind(')');
  if (name_end == std::string::npos || name_end + 3 >= text.size()) return std::nullopt;
  std::array<long long, 25> field{};  // numbered as in proc(5)
  char* next = text.data() + name_end + 3;
  for (std::size_t i = 4; i < field.size(); ++i) field[i] = std::strtoll(next, &next, 10);
  const long long ticks = field[14] + field[15] + field[16] + field[17];
  return ProcessStatus{.state = text[name_end + 2],
                       .parent = static_cast<pid_t>(field[4]),
                       .threads = static_cast<std::size_t>(field[20]),
                       .cpu = std::chrono::milliseconds(ticks * 1000 / ::sysconf(_SC_CLK_TCK)),
                       .resident_bytes = static_cast<std::size_t>(field[24] * ::sysconf(_SC_PAGESIZE))};
}

std::optional<struct stat> file_behind(pid_t process, long descriptor) {
  const AsOwnerOf owner(process);
  struct stat status {};
  const std::string link = path_of(process, "fd/") + std::to_string(descriptor);
  return ::stat(link.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

std::size_t unnamed_file_bytes(pid_t process) {
  const AsOwnerOf owner(process);
  std::size_t total = 0;
  for (const int descriptor : numbers_in(path_of(process, "fd"))) {
    const auto file = file_behind(process, descriptor);
    if (file && S_ISREG(file->st_mode) && file->st_nlink == 0)
      total += static_cast<std::size_t>(file->st_size);
  }
  return total;
}

std::optional<BlockedCall> blocked_call_of(pid_t thread) {
  const AsOwnerOf owner(thread);
  const std::string text = read_entry(thread, "syscall");
  char* next = nullptr;
  const long number = std::strtol(text.c_str(), &next, 10);
  if (next == text.c_str()) return std::nullopt;
  return BlockedCall{number, std::strtol(next, nullptr, 16)};
}

std::chrono::nanoseconds cpu_time_of(pid_t process) {
  clockid_t clock{};
  timespec used{};
  if (::clock_getcpuclockid(process, &clock) == 0) ::clock_gettime(clock, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

std::vector<Region> regions_of(pid_t process) {
  std::vector<Region> regions;
  FILE* maps = std::fopen(path_of(process, "maps").c_str(), "re");
  if (maps == nullptr) return regions;
  char* line = nullptr;
  for (std::size_t room = 0; ::getline(&line, &room, maps) > 0;) {
    line[std::strcspn(line, "\n")] = '\0';
    Region region;
    std::array<char, 5> rights{};
    int name_at = 0;
    if (std::sscanf(line, "%zx-%zx %4s %*s %*s %*s %n", &region.start, &region.end, rights.data(),
                    &name_at) != 3)
      break;
    region.is_writable = rights[1] == 'w';
    region.name = line + name_at;
    regions.push_back(std::move(region));
  }
  std::free(line);
  std::fclose(maps);
  return regions;
}

}  // namespace grader
