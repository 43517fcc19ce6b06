#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/init_folder.hpp"
#include "explore/calls.hpp"
#include "explore/explorer.hpp"
#include "judge/judge.hpp"
#include "model/value.hpp"
#include "os/files.hpp"
#include "report/word_build.hpp"
#include "sketch/outline.hpp"
#include "suite/tables.hpp"
#include "suite/writer.hpp"

namespace grader {
namespace {

constexpr std::size_t first_cases = 3;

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

std::vector<Case> calls_if_it_has_no_main(const Candidate& reference, const Case& defaults) {
  const Submission* source = reference.submission();
  if (source == nullptr) return {};
  const Outline outline = outline_of(*source, source->main());
  const Tokens code = code_of(tokenize(source->text_of(source->main()), source->language.syntax));
  // A script's main program is whatever it calls outside its definitions.
  const auto starts_a_script = [&](const Token& token) {
    return token.text == "(" &&
           std::ranges::none_of(outline, [&](const Definition& each) { return each.holds(token.line); });
  };
  if (source->language.needs_entry ? std::ranges::any_of(outline, &Definition::is_main)
                                   : std::ranges::any_of(code, starts_a_script))
    return {};
  std::vector<Case> cases;
  for (const std::string& text : first_calls(*source))
    cases.emplace_back(defaults).snippet = {Snippet::Kind::call, text};
  return cases;
}

// The arguments are guesses, and one that the reference chokes on tests nothing.
bool gives_a_result(const Case& call, Examiner& examiner) {
  Subject& model = examiner.reference(call);
  const Transcript run = model.run(call, patient_request_for(call));
  const Value value = parse_value(run.returned.value_or(""));
  const bool has_a_value = value.can_be_shown() && value.kind != Value::Kind::null;
  return run.exited_with(0) && !run.cut_short &&
         (has_a_value || (!run.output.empty() && (!run.returned || one_of(*run.returned, {"void", "None"}))));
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
  suite.cases = calls_if_it_has_no_main(load_reference(suite), suite.defaults);
  const auto examiner = open_examiner(call, suite, Whose::own_work);
  std::vector<Case> cases = suite.cases.empty() ? generate_cases(*examiner, first_cases, 1) : suite.cases;
  std::erase_if(cases, [&](const Case& each) { return each.snippet && !gives_a_result(each, *examiner); });
  if (std::ranges::all_of(cases, passes_by_doing_nothing)) cases.clear();

  std::string text = settings_text(fs::canonical(call.operands[0]), folder, rand);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    cases[i].name = fmt::format("example-{}", i + 1);
    text += (i == 0 ? "" : "\n") + case_yaml(cases[i], suite.defaults, {2, Layout::block});
  }
  write_atomically(folder / "suite.yaml", text);
  call.out << fmt::format(
      "Wrote {} with {}\nNext, play one yourself: grader record {} --name first\n",
      (folder / "suite.yaml").string(),
      cases.empty() && !suite.cases.empty()
          ? "no case yet, because the arguments of its functions could not be guessed. Add a `call` for each."
      : cases.empty() ? "no case yet, because its prompts do not say what to type."
      : !suite.cases.empty()
          ? plural(cases.size(), "call") +
                ". Their arguments are guessed from the types: change any that the task rules out."
          : plural(cases.size(), "case") +
                ". Their answers are guessed from the prompts: delete any that the task rules out.",
      shell_word(folder.native()));
  if (const auto& reason = examiner->reference()
                               .build_for(suite.cases.empty() ? suite.defaults : suite.cases.front())
                               .built.out_of_reach)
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
