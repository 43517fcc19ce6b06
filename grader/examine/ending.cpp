#include "examine/ending.hpp"

#include "judge/judge.hpp"

namespace grader {
namespace {

// Only if that ends the program, with nothing more printed.
std::optional<Transcript> run_with_enter(RunRequest request, const Transcript& first,
                                         const RunOnce& run_once) {
  constexpr std::size_t most_presses = 2;
  const std::size_t lines = request.input.size();
  request.input.resize(lines + most_presses);
  request.is_complete = nullptr;
  request.enough_output = std::max(request.enough_output, 2 * first.output.size());
  // One that loops in spite of Enter is not waited for a second time.
  request.is_hopeless = [&](const Transcript& so_far) {
    return first.uncaught ? so_far.met_end_of_input() : so_far.typed.size() > lines;
  };
  Transcript again = run_once(request);
  const bool printed_no_more =
      request.pour ? again.output == first.output
                   : again.typed.size() > lines && again.typed[lines].offset == again.output.size();
  if (!again.exited() || again.uncaught || again.met_end_of_input() || !printed_no_more) return std::nullopt;
  again.typed.resize(std::min(lines, again.typed.size()));
  return again;
}

}  // namespace

Transcript run_to_its_end(const Case& wanted, const RunRequest& request, const RunOnce& run_once) {
  Transcript first = run_once(request);
  if (request.player || !(first.met_end_of_input() || request.pour)) return first;
  const bool lingered =
      first.ending == Ending(Stopped::diverged) && request.is_complete && request.is_complete(first);
  const bool hung = !request.pour &&
                    (first.ending == Ending(Stopped::cpu_time) || first.ending == Ending(Stopped::wall_time));
  const bool died = first.exited() && ended_badly(wanted, first);
  if (!lingered && !hung && !died) return first;

  auto ended = wanted.exact_input ? std::nullopt : run_with_enter(request, first, run_once);
  // What it last printed asked for that Enter.
  if (ended && wanted.comparison.ignore.prompts) ended->end_of_input_at = ended->output.size();
  if (ended && (!lingered || judge(wanted, *ended).can_earn())) return std::move(*ended);
  if (!lingered) return first;
  // It may only have been slow, so it gets all of its time.
  RunRequest patient = request;
  patient.is_complete = nullptr;
  return run_once(patient);
}

}  // namespace grader
