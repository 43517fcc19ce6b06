#include <fmt/format.h>

#include <sstream>

#include "cli/command.hpp"
#include "cli/init_folder.hpp"
#include "mutate/strengthen.hpp"
#include "os/files.hpp"
#include "report/word_build.hpp"
#include "sketch/outline.hpp"
#include "suite/tables.hpp"
#include "suite/writer.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string settings_text(const fs::path& reference, const fs::path& folder, const std::string& rand) {
  const auto scalar = [](const std::string& text) { return yaml_scalar(text); };
  const fs::path here = fs::weakly_canonical(fs::absolute(folder));
  return fmt::format(R"(# Any other *.yaml file in this folder may hold more cases.
format: {}
name: {}
reference: {}  # the model solution, relative to this file
{}submission: {}  # the file that students are asked for
{}rand: {}  # whose rand() programs get: msvc, glibc, apple, musl, or a list of values
limits: {{time: 2s, memory: 256MB, output: 1MB}}  # for each case

# Output is compared exactly, unless you forgive some differences:
# ignore: [trailing-space, blank-lines]

# What output cannot show:
# rules:
#   file-name: true
#   no-warnings: {{deduct: 1}}

# <<text>> is a typed line, and {{{{regex}}}} matches output that varies. `grader record` adds a case that you play.
cases:
)",
                     suite_format, scalar(reference.stem()), scalar(reference.lexically_relative(here)),
                     language_of(bundled_languages(), reference.native()) != nullptr ? "" : "# ",
                     scalar(reference.filename()), rand.empty() ? "# " : "", rand.empty() ? "msvc" : rand);
}

bool calls_rand(const Candidate& candidate) {
  const Submission* source = candidate.submission();
  return source != nullptr && source->language.is_linked() &&
         contains(source->text_of(source->main()), "rand(");
}

bool may_be_a_program(const Submission* source) {
  return source == nullptr || !source->language.needs_entry ||
         std::ranges::any_of(outline_of(*source), &Definition::is_main);
}

// The functions of a program that reads input are its author's own affair. A main program that reads none may
// be the task, or may only show the functions off.
FirstCalls first_cases_for(const OpenWith& open, const Submission* source, const Effort& effort) {
  const FirstCases dialogues = may_be_a_program(source) ? first_dialogues(open, effort) : FirstCases{};
  const bool reads =
      std::ranges::any_of(dialogues.examples, [](const Case& each) { return !each.input.empty(); });
  FirstCalls all = source == nullptr || reads ? FirstCalls{} : first_calls(open, *source, effort);
  append(all.examples, dialogues.examples);
  append(all.spares, dialogues.spares);
  if (!dialogues.examples.empty()) all.left_out.clear();
  return all;
}

std::string cases_text(std::vector<Case> cases, const Case& defaults) {
  Strings subjects;
  for (Case& each : cases) subjects.push_back(each.name = each.snippet ? each.name : "example");
  std::ranges::stable_sort(cases, {},
                           [&](const Case& each) { return std::ranges::find(subjects, each.name); });
  std::map<std::string, int> numbers;
  Strings items;
  for (Case& each : cases) {
    each.name += fmt::format("-{}", ++numbers[each.name]);
    items.push_back(case_yaml(each, defaults, {2, Layout::block}));
  }
  return join(items, "\n");
}

std::string summary_of(const Strengthened& suite, const FirstCalls& first) {
  const std::string left_out = visible(join(first.left_out, ", "));
  if (suite.cases.empty()) {
    return !first.examples.empty() ? "no case yet, because the reference does not do the same twice.\n"
           : left_out.empty()
               ? "no case yet, because no input was found on which it prints something and ends well.\n"
               : fmt::format(
                     "no case yet, because no working call could be made up for {}. Add a `call` or `code` "
                     "for "
                     "each.\n",
                     left_out);
  }
  const auto calls = static_cast<std::size_t>(
      std::ranges::count_if(suite.cases, [](const Case& each) { return each.snippet.has_value(); }));
  std::string text = plural(suite.cases.size(), "case") + ".";
  if (calls > 0 || !suite.cases.front().input.empty())
    text += fmt::format(" Their {} are guesses: delete any that the task rules out.",
                        calls > 0 ? "arguments" : "answers");
  text += "\n";
  if (calls > 0 && calls < suite.cases.size())
    text += "One runs the main program, and the rest call its functions: keep what the task asks for.\n";
  if (!left_out.empty()) text += fmt::format("No working call could be made up for {}.\n", left_out);
  if (suite.mutants == 0)
    return text + "No mutant of the reference could be tried, so the suite is not audited.\n";
  text += fmt::format("The suite catches {} of {}", suite.caught, plural(suite.mutants, "mutant"));
  text +=
      suite.added == 0 ? "." : fmt::format(", with {} that the audit added.", plural(suite.added, "case"));
  if (suite.untried > 0) text += fmt::format(" It left {} more untried.", suite.untried);
  if (suite.untried > 0 || suite.caught < suite.mutants) text += " `grader audit` searches further.";
  return text + "\n";
}

int run_init(const Invocation& call) {
  if (fs::is_directory(call.operands[0]) && init_from_tests(call)) return exit_well;
  const fs::path folder = new_suite_folder(call);
  Suite suite{.given_as = folder,
              .location = folder,
              .files = {folder / "suite.yaml"},
              .reference = {call.operands[0]},
              .languages = bundled_languages()};
  const std::string rand = call.has_option("rand") || calls_rand(load_reference(suite))
                               ? call.choice("rand", rand_libraries())
                               : "";
  suite.defaults.conditions.rand.library = rand;
  const auto examiner = open_examiner(call, suite, Whose::own_work);
  // That one has given any warning about the sandbox.
  std::ostringstream unheard;
  const Invocation quiet{call.command, call.operands, call.after_dashes, call.options, call.out, unheard};
  const OpenWith open = [&](std::vector<Case> cases) {
    Suite draft = suite;
    draft.cases = std::move(cases);
    return open_examiner(quiet, std::move(draft), Whose::own_work);
  };
  const Candidate reference = load_reference(suite);
  const Submission* source = reference.submission();
  const Effort effort = effort_for(source == nullptr ? Language{} : source->language);
  const FirstCalls first = first_cases_for(open, source, effort);
  const Strengthened found = strengthen(open, first, effort);

  write_atomically(folder / "suite.yaml", settings_text(fs::canonical(call.operands[0]), folder, rand) +
                                              cases_text(found.cases, suite.defaults));
  call.out << fmt::format("Wrote {} with {}Next, play one yourself: grader record {} --name first\n",
                          (folder / "suite.yaml").string(), summary_of(found, first),
                          shell_word(folder.native()));
  if (const auto& reason = may_be_a_program(source)
                               ? examiner->reference().build_for(suite.defaults).built.out_of_reach
                               : std::nullopt)
    call.errors << fmt::format(
        "grader: warning: the reference may differ from run to run, because {}; seed it with a fixed number, "
        "or put {{{{patterns}}}} where it varies\n",
        word(*reason));
  return exit_well;
}

}  // namespace

Command init_command() {
  return {
      "init",
      "start a suite from an assignment's folder, or from a model solution",
      {"FOLDER [--out DIR]     (with the course's own tests in it)", "REFERENCE --out DIR"},
      "model.cpp --out lab1",
      1,
      1,
      with_running_options({{"out", "DIR", "the folder for the suite"},
                            {"rand", "NAME", "whose rand() to use: glibc (default), msvc, apple or musl"}}),
      run_init};
}

}  // namespace grader
