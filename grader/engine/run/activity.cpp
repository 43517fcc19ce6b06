#include "run/activity.hpp"

#include <sys/syscall.h>

#include <algorithm>
#include <system_error>

#include "run/processes.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

bool waits_on_descriptors(long call) {
#ifdef SYS_poll
  if (call == SYS_poll || call == SYS_select || call == SYS_epoll_wait) return true;
#endif
  constexpr long epoll_pwait2 = 441;
  return call == SYS_ppoll || call == SYS_pselect6 || call == SYS_epoll_pwait || call == epoll_pwait2 ||
         call == SYS_restart_syscall || call == SYS_splice || call == SYS_sendfile;
}

void observe_thread(pid_t thread, const Keyboard& keyboard, Activity& activity) {
  const auto status = status_of(thread);
  if (!status) return;
  if (status->state == 'R' || status->state == 'D') activity.asleep = false;
  if (status->state == 'T') activity.suspended = true;
  if (status->state != 'S') return;
  const auto call = blocked_call_of(thread);
  if (!call || waits_on_descriptors(call->number)) {
    activity.maybe_reading = true;
  } else if (call->number == SYS_read || call->number == SYS_readv) {
    activity.reading = activity.reading || keyboard.is_behind(thread, call->first_argument);
  }
}

}  // namespace

Activity observe(pid_t program, bool alone, const Keyboard& keyboard) {
  Activity activity;
  for (const pid_t process : alone ? std::vector{program} : all_processes()) {
    if (!alone && ::getsid(process) != program) continue;
    const auto status = status_of(process);
    if (!status) continue;
    activity.cpu += status->cpu;
    activity.threads += status->threads;
    // Not added up, since children share their parent's files.
    activity.unnamed_file_bytes = std::max(activity.unnamed_file_bytes, unnamed_file_bytes(process));
    // Children share pages with their parent, so only what is beyond a bare process is added up.
    constexpr std::size_t bare_process = 4 * megabyte;
    activity.resident_bytes +=
        status->resident_bytes - (process == program ? 0 : std::min(status->resident_bytes, bare_process));
    for (const pid_t thread : status->threads > 1 ? threads_of(process) : std::vector{process}) {
      observe_thread(thread, keyboard, activity);
    }
  }
  return activity;
}

bool takes_more_than(const fs::path& folder, std::size_t bytes) {
  constexpr std::size_t cost_of_an_entry = 16 * kilobyte;
  std::size_t total = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end && !error;
       entry.increment(error)) {
    std::error_code vanished;
    // A folder that cannot be listed could hide any amount.
    if (entry->is_directory(vanished) && !entry->is_symlink(vanished))
      fs::permissions(entry->path(), fs::perms::owner_all, fs::perm_options::add, vanished);
    const std::uintmax_t size = entry->is_regular_file(vanished) ? entry->file_size(vanished) : 0;
    total += cost_of_an_entry + (vanished ? 0 : size);
    constexpr int deepest = 32;
    if (total > bytes || entry.depth() > deepest) return true;
  }
  return false;
}

}  // namespace grader
