#include "web/browser_launcher.hpp"

#include "run/environment.hpp"

namespace grader {

void BrowserLauncher::begin_check(std::optional<std::size_t> stuck_run) { check_ = {.stuck_run = stuck_run}; }

fs::path BrowserLauncher::make_folder() {
  fs::path folder = "/made/" + std::to_string(++folders_);
  fs::create_directories(folder);
  return folder;
}

// A program that loops in every case must not cost the whole limit in each.
Patience BrowserLauncher::patience_with(const RunRequest& request) const {
  constexpr std::size_t times_waited_for = 2;
  Patience patience;
  if (request.player) return patience;
  if (check_.timeouts >= times_waited_for && !request.trace)
    patience.time = std::max<Milliseconds>(40, 3 * check_.slowest_that_ended);
  if (check_.hogs >= times_waited_for)
    patience.memory = std::max(16 * megabyte, 2 * check_.largest_that_ended);
  return patience;
}

Transcript BrowserLauncher::run(const Program& program, const RunRequest& request) {
  const bool is_a_tool = program.role == Role::compiler;
  if (!is_a_tool && ++check_.runs >= check_.stuck_run.value_or(SIZE_MAX)) {
    check_.troubles.gave_up = true;
    return {.ending = Stopped::cpu_time};
  }
  Dialogue dialogue(request, is_a_tool ? Patience{} : patience_with(request));
  Finish finish = host_({program, environment_for(program, request, "/work", ""), request}, dialogue);
  const Milliseconds used = dialogue.time_used();
  const std::size_t memory = dialogue.memory_used();
  check_.troubles.cut_runs_short = check_.troubles.cut_runs_short || dialogue.was_cut_short();
  check_.troubles.ran_out_of_stack = check_.troubles.ran_out_of_stack || finish.ran_out_of_stack;
  Transcript transcript = std::move(dialogue).finish(finish.ending, std::move(finish.files));
  if (transcript.ending == Ending(Stopped::cpu_time)) ++check_.timeouts;
  if (transcript.ending == Ending(Stopped::memory)) ++check_.hogs;
  if (transcript.exited() && !is_a_tool && !request.player) {
    check_.slowest_that_ended = std::max(check_.slowest_that_ended, used);
    check_.largest_that_ended = std::max(check_.largest_that_ended, memory);
  }
  return transcript;
}

}  // namespace grader
