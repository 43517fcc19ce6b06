#include <fmt/format.h>
#include <unistd.h>

#include <iostream>
#include <variant>

#include "cli/command.hpp"
#include "explore/patterns.hpp"
#include "judge/judge.hpp"
#include "report/word_fault.hpp"
#include "store/suite_files.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Transcript play_by_hand(const Invocation& call, Examiner& examiner) {
  const Case& defaults = examiner.suite().defaults;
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
  Transcript dialogue = examiner.reference().run(defaults, request);
  if (!std::holds_alternative<Exited>(dialogue.ending)) {
    fail("the reference {}{}. Nothing was saved", word_ending(dialogue, defaults.conditions.limits),
         dialogue.met_end_of_input() ? ", after the input ran out" : "");
  }
  show(dialogue);
  return dialogue;
}

int run_record(const Invocation& call) {
  const std::string name = call.required("name");
  const auto examiner = open_examiner(call, load_suite_even_if_empty(call.operands[0]), Whose::own_work);
  const Suite& suite = examiner->suite();
  require_editable(suite);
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
  const Transcript dialogue = play_by_hand(call, *examiner);
  Case recorded = suite.defaults;
  recorded.name = name;
  recorded.form = Case::Form::transcript;
  recorded.input = input_of(dialogue.typed);
  recorded.expected = with_known_holes(dialogue, holes);
  recorded.may_raise = recorded.may_raise || dialogue.uncaught.has_value();
  if (recorded.exit_code) recorded.exit_code = std::get<Exited>(dialogue.ending).code;
  const fs::path file = save_cases(suite, {recorded}, "recorded.yaml");
  call.errors << fmt::format("\nSaved case {} in {}.\n", in_quotes(name), visible(file.native()));
  if (dialogue.met_end_of_input())
    call.errors << "grader: warning: the input ended while the reference was still asking, so this case "
                   "tests end of input\n";
  if (!passes(recorded, examiner->reference().run(recorded)))
    call.errors << "grader: warning: a second run gave other output; put {{patterns}} where it varies\n";
  return exit_well;
}

}  // namespace

Command record_command() {
  return {"record",
          "play the reference yourself, and save the dialogue as a case",
          {"SUITE --name NAME"},
          "lab1 --name first",
          1,
          1,
          with_running_options({{"name", "NAME", "what to call the case"}}),
          run_record};
}

}  // namespace grader
