#include <fmt/format.h>

#include <chrono>

#include "cli/command.hpp"
#include "explore/hunt.hpp"
#include "report/formats/terminal.hpp"
#include "report/json.hpp"
#include "report/student_result.hpp"
#include "store/suite_files.hpp"
#include "suite/editor.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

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
  const std::chrono::seconds time_allowed(call.number("seconds", 5, 1, 86'400));
  HuntBudget budget{.tries = call.number("tries", SIZE_MAX, 1, 100'000'000)};
  const auto examiner = open_examiner(call, load_suite(call, call.operands[0]), Whose::own_work);
  const Suite& suite = examiner->suite();
  if (call.has_option("save")) require_editable(suite);
  Candidate given = candidate_from(call, suite, 1);
  examiner->complete_cases();
  examiner->require_passing_reference();
  const auto candidate = examiner->subject(std::move(given));
  if (std::ranges::any_of(suite.cases,
                          [&](const Case& each) { return !candidate->build_for(each).built.ok; }))
    return report_build_error(call, result_for_student(examiner->examine(*candidate, {}), suite), json);

  if (call.has_option("seconds") || !call.has_option("tries"))
    budget.deadline = std::chrono::steady_clock::now() + time_allowed;
  Explorer explorer(*examiner, call.number("seed", 1, 0, UINT32_MAX));
  Hunt outcome = hunt(explorer, *candidate, suite.cases, budget, examiner->jobs());
  if (!outcome.found) {
    call.out << (json ? dump({{"found", false},
                              {"input", Json::array()},
                              {"divergence", nullptr},
                              {"dialogues", outcome.played}})
                      : fmt::format("No difference from the reference in {}.\n",
                                    plural(outcome.played, explorer.calls().empty() ? "dialogue" : "case")));
    return exit_well;
  }
  Case& found = *outcome.found;
  found.name = fresh_name("found", suite.cases);
  found.hint.clear();
  Suite just_that = suite;
  just_that.cases = {found};
  const Result result = result_for_student(examiner->examine(*candidate, just_that, {}), just_that);
  if (!result.ungradable.empty()) fail("{}", result.ungradable);
  if (json) {
    call.out << dump({{"found", true},
                      {"input", json_texts(found.input)},
                      {"call", found.is_call() ? json_text(found.snippet.value_or(Snippet{}).text) : Json()},
                      {"divergence", divergence_json(result.cases.front())},
                      {"verdict", name_of(result.cases.front().verdict)}});
  } else {
    call.out << fmt::format("{} differs from the reference on this input: {}\n", visible(result.candidate),
                            visible(what_is_tried(found)));
    for (const Mistake& mistake : result.mistakes)
      call.out << "\n" << mistake_details(result, mistake, {.colour = wants_colour(call)});
  }
  if (call.has_option("save"))
    call.errors << fmt::format("Saved case {} in {}.\n", found.name,
                               visible(save_cases(suite, {found}, "found.yaml")));
  return exit_fell_short;
}

}  // namespace

Command hunt_command() {
  return {"hunt",
          "search for an input on which a program differs from the reference",
          {"SUITE CANDIDATE...", "SUITE -- COMMAND..."},
          "lab1 main.cpp",
          1,
          any_number,
          with_running_options({{"format", "FORMAT", "text (default) or json"},
                                {"save", "", "add what is found to the suite as a case"},
                                {"seconds", "N", "how long to search (default 5)"},
                                {"tries", "N", "try N dialogues instead, for the same result on any machine"},
                                {"seed", "S", "another seed plays other dialogues (default 1)"}}),
          run_hunt};
}

}  // namespace grader
