#include "author/hunt.hpp"

#include "author/suite_editor.hpp"
#include "cli/command.hpp"
#include "report/json.hpp"
#include "report/text.hpp"
#include "support/error.hpp"

namespace grader {
namespace {

int report_build_error(const Invocation& call, const Result& result, bool json) {
  call.out << (json ? dump({{"found", false},
                            {"input", Json::array()},
                            {"divergence", nullptr},
                            {"build", result_json(result)["build"]}})
                    : text_report(result, {}));
  return exit_fell_short;
}

int run_hunt(const Invocation& call) {
  const bool json = call.choice("format", {"text", "json"}) == "json";
  const std::chrono::seconds budget(call.number("seconds", 5, 1, 86'400));
  const auto grader = open_grader(call, load_suite(call.operands[0]), Whose::own_work);
  const Suite& suite = grader->suite();
  if (call.has_option("save")) require_editable(suite);
  const auto candidate = grader->subject(candidate_from(call, suite, 1));
  grader->complete_cases();
  grader->require_passing_reference();
  if (!candidate->build_for(suite.cases.front()).ok)
    return report_build_error(call, without_hidden(grader->grade(*candidate, {})), json);

  const Deadline deadline = std::chrono::steady_clock::now() + budget;
  Explorer explorer(*grader, call.number("seed", 1, 0, UINT32_MAX));
  Hunt outcome = hunt(explorer, *candidate, suite.cases, deadline, grader->jobs());
  if (!outcome.found) {
    call.out << (json ? dump({{"found", false},
                              {"input", Json::array()},
                              {"divergence", nullptr},
                              {"dialogues", outcome.played}})
                      : fmt::format("No difference from the reference in {}.\n",
                                    plural(outcome.played, "dialogue")));
    return exit_well;
  }
  Case& found = *outcome.found;
  found.name = fresh_name("found", suite.cases);
  found.hint.clear();
  const Result result = grader->grade(*candidate, {found}, {});
  if (!result.ungradable.empty()) fail("{}", result.ungradable);
  if (json) {
    call.out << dump({{"found", true},
                      {"input", json_texts(found.input)},
                      {"divergence", divergence_json(result.cases.front())},
                      {"verdict", name_of(result.cases.front().judgement.verdict)}});
  } else {
    call.out << fmt::format("{} differs from the reference on this input: {}\n", visible(result.candidate),
                            visible(join(found.input, ", ")));
    for (const Mistake& mistake : result.mistakes)
      call.out << "\n" << mistake_details(result, mistake, {.colour = wants_colour(call)});
  }
  if (call.has_option("save"))
    call.errors << fmt::format("Saved case {} in {}.\n", found.name,
                               visible(save_cases(suite, {found}, "found.yaml").native()));
  return exit_fell_short;
}

}  // namespace

Command hunt_command() {
  return {"hunt",
          "search for an input on which a program differs from the reference",
          {"SUITE CANDIDATE...", "SUITE -- COMMAND..."},
          "hilo hilo.cpp",
          1,
          any_number,
          with_running_options({{"format", "FORMAT", "text (default) or json"},
                                {"save", "", "add what is found to the suite as a case"},
                                {"seconds", "N", "how long to search (default 5)"},
                                {"seed", "S", "another seed plays other dialogues (default 1)"}}),
          run_hunt};
}

}  // namespace grader
