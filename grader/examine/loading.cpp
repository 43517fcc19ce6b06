#include "examine/loading.hpp"

#include "judge/judge.hpp"

namespace grader {

Transcript with_the_better_loading(const Case& wanted, const RunRequest& request, Transcript of_definitions,
                                   const RunOnce& run_with_all) {
  const bool is_judged = static_cast<bool>(request.is_hopeless);
  if (is_judged && passes(wanted, of_definitions)) return of_definitions;
  Transcript of_all = run_to_its_end(wanted, request, run_with_all);
  if (of_all.loading == Loading::unfinished || (of_all.unfit && !of_definitions.unfit)) return of_definitions;
  // The function gave its answer without the window that the rest of the file opens.
  if (of_all.unmet.window && of_definitions.returned && !(is_judged && passes(wanted, of_all)))
    return of_definitions;
  if (of_all.loading == Loading::quiet && !is_judged) return of_all;
  const auto has_died = [](const Transcript& run) {
    return run.unfit || !run.exited() || (run.uncaught && !run.uncaught->is_deliberate);
  };
  if (is_judged)
    return judge(wanted, of_definitions).can_earn() && !passes(wanted, of_all) ? of_definitions : of_all;
  if (has_died(of_definitions) != has_died(of_all)) return has_died(of_all) ? of_definitions : of_all;
  if (std::tie(of_all.returned, of_all.output, of_all.ending) !=
      std::tie(of_definitions.returned, of_definitions.output, of_definitions.ending))
    of_definitions.loading = Loading::ambiguous;
  return of_definitions;
}

}  // namespace grader
