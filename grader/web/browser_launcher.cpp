#include "web/browser_launcher.hpp"

#include "report/browser_doubts.hpp"
#include "run/environment.hpp"

namespace grader {
namespace {

bool met_a_limit(const Transcript& run) { return std::holds_alternative<Stopped>(run.ending); }

// As far as both went alike.
Transcript shared_start(const Transcript& one, const Transcript& other) {
  Transcript start{.output = {one.output.begin(), std::ranges::mismatch(one.output, other.output).in1},
                   .typed = {one.typed.begin(), std::ranges::mismatch(one.typed, other.typed).in1}};
  for (const Transcript* each : {&one, &other}) {
    if (each->typed.size() > start.typed.size())
      start.output.resize(std::min(start.output.size(), each->typed[start.typed.size()].offset));
  }
  std::erase_if(start.typed, [&](const TypedLine& line) { return line.offset > start.output.size(); });
  return start;
}

}  // namespace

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

Transcript BrowserLauncher::hold(Dialogue& dialogue, const Program& program, const RunRequest& request,
                                 const Strings& settings) {
  Strings environment = environment_for(program, request, "/home/student", "");
  append(environment, settings);
  Finish finish = host_({program, environment, request}, dialogue);
  return dialogue.finish(finish.ending, std::move(finish.files));
}

// Natively that memory holds what earlier calls left, which cannot be known here. See web/runtime/start.c.
bool BrowserLauncher::depends_on_unset_memory(const Transcript& seen, const Program& program,
                                              const RunRequest& request) {
  constexpr Milliseconds time_to_hang_again = 100;
  const bool hung = seen.ending == Ending(Stopped::cpu_time);
  return std::ranges::any_of(std::array{"0", "85"}, [&](const std::string& byte) {
    Dialogue dialogue(request, hung ? Patience{time_to_hang_again} : Patience{});
    Transcript other = hold(dialogue, program, request, {"GRADER_WITNESS=" + byte});
    other.files.erase(doubt_file);
    const bool is_alike = met_a_limit(seen) ? other.ending == seen.ending : other == seen;
    return !is_alike && !(request.is_hopeless && request.is_hopeless(shared_start(seen, other)));
  });
}

Transcript BrowserLauncher::run(const Program& program, const RunRequest& request) {
  const bool is_a_tool = program.role == Role::compiler;
  // A player is no part of the student's program, and must not be blamed for its hang.
  if (!is_a_tool && ++check_.runs >= check_.stuck_run.value_or(SIZE_MAX) && !request.player) {
    Transcript given_up{.ending = Stopped::cpu_time};
    if (check_.runs != check_.stuck_run) given_up.files[doubt_file] = doubt_about_a_run("cut");
    return given_up;
  }
  Dialogue dialogue(request, is_a_tool ? Patience{} : patience_with(request));
  Transcript transcript = hold(dialogue, program, request, {"GRADER_PYTHON=" + python_});
  const Milliseconds used = dialogue.time_used();
  const std::size_t memory = dialogue.memory_used();
  if (is_a_tool) {
    const auto doubt = transcript.files.extract(doubt_file);
    if (doubt && doubt_about_the_source.empty()) doubt_about_the_source = doubt.mapped();
    return transcript;
  }
  if (calls_witnesses && program.takes_whole_shim && !transcript.files.contains(doubt_file) &&
      depends_on_unset_memory(transcript, program, request))
    transcript.files[doubt_file] = doubt_about_a_run("unset");
  if (transcript.ending == Ending(Stopped::cpu_time)) ++check_.timeouts;
  if (transcript.ending == Ending(Stopped::memory)) ++check_.hogs;
  if (transcript.exited() && !request.player) {
    check_.slowest_that_ended = std::max(check_.slowest_that_ended, used);
    check_.largest_that_ended = std::max(check_.largest_that_ended, memory);
  }
  return transcript;
}

}  // namespace grader
