#include "cli/command.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "cli/students_work.hpp"
#include "os/parallel.hpp"
#include "run/sandbox.hpp"
#include "run/shortage.hpp"
#include "source/file_kinds.hpp"
#include "store/suite_files.hpp"
#include "suite/forms.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"
#include "toolchain/requirements.hpp"

namespace grader {

std::string Invocation::required(const std::string& name) const {
  if (text(name).empty()) fail("--{} is missing; see `grader {} --help`", name, command);
  return text(name);
}

std::string Invocation::choice(const std::string& name, const Strings& choices) const {
  std::string chosen = text(name, choices.front());
  if (!has(choices, chosen)) fail("--{} cannot be {}; {}", name, in_quotes(chosen), suggest(chosen, choices));
  return chosen;
}

std::size_t Invocation::number(const std::string& name, std::size_t otherwise, std::size_t least,
                               std::size_t most) const {
  if (!has_option(name)) return otherwise;
  const auto value = parse_number<std::size_t>(text(name));
  if (!value || *value < least || *value > most)
    fail("--{} cannot be {}; give a whole number from {} to {}", name, in_quotes(text(name)), least, most);
  return *value;
}

std::vector<Option> with_running_options(std::vector<Option> own) {
  append(own, std::vector<Option>{
                  {"jobs,j", "N", "how many programs to run at once (default: all cores)"},
                  {"allow", "PATH", "let programs read this file or folder too"},
                  {"run-as", "USER", "as root, run compilers and programs as this user"},
                  {"partial-sandbox", "", "go on even if this machine lacks a layer of the sandbox"},
                  {"no-sandbox", "", "run programs with all of your own rights"},
                  {"plain", "", "take no shortcut in building or running; it is slower"},
              });
  return own;
}

unsigned jobs_from(const Invocation& call) {
  return affordable_jobs(static_cast<unsigned>(call.number("jobs", available_cores(), 1, 1024)));
}

Suite with_rubric_option(const Invocation& call, Suite suite) {
  return call.has_option("rubric") ? with_rubric_file(std::move(suite), call.text("rubric")) : suite;
}

Suite load_suite_even_if_empty(const Invocation& call, const std::string& given) {
  Suite suite = read_suite_files(given, bundled_languages());
  if (suite.has_listed_its_tests()) return suite;
  const auto examiner = open_examiner(call, suite, Whose::own_work);
  for (std::size_t i = 0; i < suite.test_sets.size(); ++i) {
    if (!suite.test_sets[i].listed) suite.test_sets[i].listed = examiner->list_tests(i);
  }
  return read_suite_files(given, bundled_languages(), std::move(suite.test_sets));
}

Suite load_suite(const Invocation& call, const std::string& given) {
  Suite suite = load_suite_even_if_empty(call, given);
  if (suite.cases.empty())
    fail("{}:1: the suite has no cases; add some under `cases:`, or run `grader record`",
         suite.files.front());
  return suite;
}

std::unique_ptr<Examiner> open_examiner(const Invocation& call, Suite suite, Whose whose,
                                        const std::vector<fs::path>& secrets) {
  SandboxOptions options{.confined = !call.has_option("no-sandbox"),
                         .secrets = secrets,
                         .user = call.text("run-as"),
                         .plain = call.has_option("plain")};
  append(options.secrets, secrets_of(suite));
  for (const std::string& path : call.all("allow")) {
    if (!fs::exists(path)) fail("--allow {}: there is no such file or folder; check the name", path);
    options.also_readable.push_back(fs::absolute(path));
  }
  const ExaminerOptions how{jobs_from(call), options.confined && options.also_readable.empty(),
                            call.has_option("plain")};
  auto sandbox = std::make_unique<Sandbox>(options);
  for (const Layer& layer : sandbox->layers()) {
    if (layer.present || !layer.essential || !options.confined) continue;
    const std::string lack =
        fmt::format("the sandbox lacks {} on this machine, so {}", layer.name, layer.detail);
    if (whose == Whose::other_peoples && !call.has_option("partial-sandbox"))
      fail(
          "{}. Hidden cases and other people's programs need it. See `grader doctor`; to go on with the "
          "layers that remain, add --partial-sandbox",
          lack);
    call.errors << "grader: warning: " << visible(lack) << ". See `grader doctor`.\n";
  }
  auto examiner = std::make_unique<Examiner>(std::move(suite), std::move(sandbox), how);
  require_fit_machine(examiner->suite(), examiner->workshop());
  return examiner;
}

Candidate candidate_from(const Invocation& call, const Suite& suite, std::size_t first) {
  std::vector<fs::path> paths(call.operands.begin() + static_cast<std::ptrdiff_t>(first),
                              call.operands.end());
  if (call.after_dashes && !call.after_dashes->empty()) {
    if (!paths.empty()) fail("give either files or `-- COMMAND`, not both");
    // "--" is also how people pass a file whose name starts with a dash.
    const std::string& word = call.after_dashes->front();
    const bool is_file =
        fs::exists(word) && (word.starts_with('-') ||
                             (may_be_source(suite.languages, word) && ::access(word.c_str(), X_OK) != 0));
    if (!is_file) return command_candidate(suite, *call.after_dashes);
    append(paths, *call.after_dashes);
  }
  if (paths.empty()) {
    fail("name the program too, as in `grader {} {} {}`", call.command, shell_word(suite.given_as),
         asked_files_for_shell(suite));
  }
  return load_students_work(suite, paths);
}

fs::path new_suite_folder(const Invocation& call) {
  fs::path folder = call.required("out");
  if (holds_a_suite(folder)) fail("{} already holds a suite; choose another --out", folder.string());
  return folder;
}

bool wants_colour(const Invocation& call) {
  const char* refused = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return &call.out == &std::cout && ::isatty(STDOUT_FILENO) != 0 &&
         (refused == nullptr || *refused == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace grader
