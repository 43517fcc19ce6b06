#include <fmt/format.h>
#include <unistd.h>

#include <iostream>
#include <variant>

#include "cli/command.hpp"
#include "explore/patterns.hpp"
#include "explore/sample_runs.hpp"
#include "judge/judge.hpp"
#include "report/word_fault.hpp"
#include "store/suite_files.hpp"
#include "suite/editor.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// In a group, it gets what the group's own cases inherit.
Case case_to_record(const Invocation& call, const Suite& suite) {
  Case wanted = suite.defaults;
  if (call.has_option("group")) {
    Strings names;
    for (const Group& group : suite.groups) names.push_back(group.name);
    if (names.empty()) fail("{}: this suite has no groups; leave out --group", suite.location);
    wanted = suite.group_called(call.choice("group", names))->defaults;
  }
  if (call.has_option("call") && call.has_option("code")) fail("give either --call or --code, not both");
  if (call.has_option("call"))
    wanted.snippet = {Snippet::Kind::call, std::string(trim(call.required("call")))};
  if (call.has_option("code"))
    wanted.snippet = {Snippet::Kind::code, std::string(trim(call.required("code")))};
  wanted.name = call.text("name");
  std::tie(wanted.file, wanted.line) = std::pair(suite.files.front(), 1);
  return wanted;
}

int record_sample_runs(const Invocation& call, Examiner& examiner) {
  const Suite& suite = examiner.suite();
  std::vector<Case> cases;
  std::vector<Case> taken = suite.cases;
  for (const std::string& file : call.all("from")) {
    for (Case& each : cases_from_sample_runs(examiner, case_to_record(call, suite), file, call.errors)) {
      each.name = call.text("name", each.name);
      if (std::ranges::count(taken, each.name, &Case::name) > 0) each.name = fresh_name(each.name, taken);
      taken.push_back(cases.emplace_back(std::move(each)));
    }
  }
  call.errors << fmt::format("Saved {} in {}.\n", plural(cases.size(), "case"),
                             visible(save_cases(suite, cases, "recorded.yaml")));
  return exit_well;
}

Transcript play_by_hand(const Invocation& call, Examiner& examiner, const Case& defaults) {
  const bool at_terminal = ::isatty(STDIN_FILENO) != 0;
  std::size_t shown = 0;
  const auto show = [&](const Transcript& so_far) {
    call.out << visible_lines(
                    std::string_view(so_far.output).substr(std::exchange(shown, so_far.output.size())))
             << std::flush;
  };
  RunRequest request;
  request.conditions = defaults.conditions;
  request.player = [&](const Transcript& so_far) -> std::optional<std::string> {
    show(so_far);
    std::string line;
    if (!std::getline(std::cin, line)) return std::nullopt;
    if (line.ends_with('\r')) line.pop_back();
    if (!at_terminal) call.out << visible(line) << "\n";
    return line;
  };
  Transcript dialogue = examiner.reference(defaults).run(defaults, request);
  if (dialogue.unfit)
    fail("that does not work against the reference: {}. Nothing was saved",
         dialogue.unfit->text + dialogue.unfit->subject);
  if (!dialogue.exited() && !(defaults.snippet && dialogue.uncaught)) {
    fail("the reference {}{}. Nothing was saved", word_ending(dialogue, defaults.conditions.limits),
         dialogue.met_end_of_input() ? ", after the input ran out" : "");
  }
  show(dialogue);
  return dialogue;
}

int run_record(const Invocation& call) {
  const std::string name = call.has_option("from") ? "" : call.required("name");
  const auto examiner =
      open_examiner(call, load_suite_even_if_empty(call, call.operands[0]), Whose::own_work);
  const Suite& suite = examiner->suite();
  require_editable(suite);
  if (call.has_option("from")) return record_sample_runs(call, *examiner);
  if (trim(name).empty() || visible(name) != name) fail("--name must be one line of visible text");
  if (const auto taken = std::ranges::find(suite.cases, name, &Case::name); taken != suite.cases.end()) {
    fail("{}:{}: there is already a case called {}; choose another --name", taken->file, taken->line,
         in_quotes(name));
  }
  std::vector<KnownHole> holes;
  for (const Case& each : suite.cases) {
    if (each.expected.holes.empty()) continue;
    const Transcript model = examiner->play_reference(each);
    append(holes, holes_of(each, &model));
  }
  Case recorded = case_to_record(call, suite);
  const Transcript dialogue = play_by_hand(call, *examiner, recorded);
  recorded.form = Case::Form::transcript;
  recorded.input = input_of(dialogue.typed);
  recorded.expected = with_known_holes(dialogue, holes);
  take_result_from(dialogue, recorded);
  if (recorded.returns) call.out << "It returns " << shown_value(*recorded.returns) << "\n";
  if (dialogue.exited() && !recorded.accepts_status_of(dialogue))
    recorded.exit_code = std::get<Exited>(dialogue.ending).code;
  const fs::path file = save_cases(suite, {recorded}, "recorded.yaml");
  call.errors << fmt::format("\nSaved case {} in {}.\n", in_quotes(name), visible(file.native()));
  if (dialogue.met_end_of_input())
    call.errors << "grader: warning: the input ended while the reference was still asking, so this case "
                   "tests end of input\n";
  if (!passes(recorded, examiner->reference(recorded).run(recorded)))
    call.errors << "grader: warning: a second run gave other output; put {{patterns}} where it varies\n";
  return exit_well;
}

}  // namespace

Command record_command() {
  return {"record",
          "play the reference yourself, and save the dialogue as a case",
          {"SUITE --name NAME", "SUITE --from RUN.txt     (a handout's sample runs)"},
          "lab1 --name first",
          1,
          1,
          with_running_options({{"name", "NAME", "what to call the case"},
                                {"group", "NAME", "the group that it belongs to"},
                                {"call", "EXPRESSION", "call this, in place of the main program"},
                                {"code", "STATEMENTS", "run these, in place of the main program"},
                                {"from", "FILE", "take the typed lines from sample runs in plain text"}}),
          run_record};
}

}  // namespace grader
