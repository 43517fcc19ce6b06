#include <fmt/format.h>
#include <re2/re2.h>

#include "languages/python/hook.hpp"
#include "languages/python/libraries.hpp"
#include "languages/python/syntax_check.hpp"
#include "source/names.hpp"
#include "source/notebook.hpp"
#include "toolchain/code_graph.hpp"
#include "toolchain/command.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/line_trace.hpp"
#include "toolchain/strays.hpp"

namespace grader {
namespace {

// Written by hook/sitecustomize.py.
constexpr const char* python_report = ".grader-uncaught";
constexpr const char* list_modules = R"(import importlib.util, os, sys
with open("modules", "w") as file:
    for spec in filter(None, map(importlib.util.find_spec, [each for each in sys.argv[1:] if each != "__main__"])):
        print(spec.name, spec.has_location and os.stat(spec.origin).st_mtime, file=file))";

Submission with_python_driver(Submission source, const BuildOptions& options) {
  std::string modules;
  for (const std::string& unit : source.units) modules += lay_out_python(unit, source, options).name + "\n";
  source.files["grader_driver_modules"] = generated_file(modules);
  for (const Snippet& snippet : options.snippets) {
    const std::string text =
        snippet.kind == Snippet::Kind::call ? "grader_result = (" + snippet.text + "\n)" : snippet.text;
    source.files[source.units.emplace_back(name_for(snippet) + ".py")] = generated_file(text + "\n");
    source.files[name_for(snippet) + ".own"] =
        generated_file(join(names_to_be_own(snippet, source.language.syntax, options.functions), "\n"));
  }
  if (!options.functions.empty()) source.files["grader_driver_functions"] = generated_file("");
  for (const std::string name :
       {"grader_driver_equality.py", "grader_driver_loading.py", "grader_driver_values.py"})
    source.files[name] = generated_file(toolchain_file("python/" + name));
  source.units.insert(source.units.begin(), "grader_driver.py");
  source.files["grader_driver.py"] = generated_file(toolchain_file("python/grader_driver.py"));
  return source;
}

CodeFacts gather_python_facts(const FactsWanted& wanted, const Build& build, Workshop& workshop) {
  const Submission source = without_strays(build);
  const std::string helper = "grader_driver_facts.py";
  Strings command{source.language.run.front(), "-I", "-X", "utf8", "-W", "ignore", helper};
  FileSet files{{helper, toolchain_file("python/" + helper)}};
  for (const std::string& unit : source.units) {
    const LaidOut file = lay_out_python(unit, source, {});
    files[command.emplace_back(file.name)] = file.bytes;
  }
  command.emplace_back("--");
  append(command, wanted.signatures);
  return facts_from_helper(
      workshop.run_tool(program_for(source.language, command, workshop), files, {"none"}), build);
}

std::vector<ConstantsValue> find_python_constants(const Submission& source, const Strings& names,
                                                  Workshop& workshop) {
  const std::string helper = "grader_driver_constants.py";
  return constants_from_helper(
      program_for(source.language, {source.language.run.front(), "-I", "-X", "utf8", "-W", "ignore", helper},
                  workshop),
      {{helper, toolchain_file("python/" + helper)}}, source, names, workshop);
}

// The hook is where Python forks, so a command with options, which may turn that off, gets neither shortcut.
void add_shortcuts(Build& build, const Submission& submission, const BuildOptions& options) {
  Program& program = build.program;
  const auto looks_outside = [](const auto& file) {
    static const RE2 sign(R"(/proc|psutil|ctypes|numpy|cffi|sys\.modules|__file__|\bgc\b)", RE2::Latin1);
    return !file.first.starts_with(driver_prefix) && RE2::PartialMatch(file.second.text, sign);
  };
  if (program.arguments.size() != 2 || !submission.language.imported.empty() ||
      std::ranges::any_of(submission.files, looks_outside))
    return;
  const bool is_graded = options.purpose == BuildOptions::Purpose::grade;
  program.serving = {.way = Serving::Way::forks, .variables = variables_of_a_python_run()};
  program.is_self_contained = program.takes_a_nudge = is_graded;
  program.environment.emplace_back("GRADER_FORKS=1");
  if (is_graded && options.target.has_snippets) program.environment.emplace_back(driver_says_when_to_begin);
  // A warning is printed as the script is compiled, and belongs to each run.
  if (is_graded && !options.target.has_snippets && build.whole_log.empty())
    program.environment.emplace_back(first_line_is_when_to_begin);
}

Build compile_python(const Submission& submission, const BuildOptions& options, Workshop& workshop) {
  Build build = check_python_syntax(
      options.target.has_snippets ? with_python_driver(submission, options) : submission, options, workshop);
  build.built.can.clock = true;
  if (build.built.ok) provide_for_libraries(build, submission, workshop);
  build.built.log = traceback_by_cell(std::move(build.built.log), submission);
  // Only some versions warn of these, and a mark must not depend on that.
  static const RE2 newer_warning(
      "invalid (octal )?escape sequence|in a 'finally' block|invalid \\w+ literal");
  std::erase_if(build.built.diagnostics, [](const Diagnostic& each) {
    return !each.is_error() && RE2::PartialMatch(each.text, newer_warning);
  });
  if (build.built.ok && options.purpose == BuildOptions::Purpose::trials)
    build.program.environment.push_back("GRADER_TRIALS_OF=" + build.folder->native());
  if (build.built.ok &&
      has(std::array{BuildOptions::Purpose::grade, BuildOptions::Purpose::trials}, options.purpose) &&
      !workshop.is_plain())
    add_shortcuts(build, submission, options);
  static const RE2 syntax_error(R"re((?s)File "([^"]*)", line (\d+)\n.*?\n(\w+Error: [^\n]*))re",
                                RE2::Latin1);
  static const RE2 layout_error(R"(Sorry: (\w+Error: .*) \((.*), line (\d+)\))", RE2::Latin1);
  std::string file;
  int line = 0;
  std::string text;
  const std::string& log = build.whole_log;
  if (build.built.ok || !(RE2::PartialMatch(log, syntax_error, &file, &line, &text) ||
                          RE2::PartialMatch(log, layout_error, &text, &file, &line)))
    return build;
  build.built.diagnostics = {
      {.place = build.place_of(file, line), .text = text, .snippet = snippet_in(file)}};
  for (const auto& [name, own] : build.own_names) {
    if (base_name(name) == file) build.built.diagnostics.front().place = Place{own, line};
  }
  if (Diagnostic& error = build.built.diagnostics.front();
      error.place && submission.cell_of(*error.place).cell > 0) {
    const SourceFile& notebook = submission.files.at(error.place->file);
    error.text = message_by_cell(error.text, notebook);
    build.built.log =
        replace_all(message_by_cell(build.built.log, notebook), fmt::format("({}, line {})", file, line),
                    "(" + place_words(error.place->file, line, in_cell(notebook.cells, line)) + ")");
  }
  return build;
}

Build build_python(const Submission& submission, const BuildOptions& options, Workshop& workshop) {
  return build_without_strays(submission, options, [&](const Strings& units) {
    return compile_python(with_only(submission, units), options, workshop);
  });
}

void equip_python(Program& program, const std::string& command, Workshop& workshop) {
  const fs::path hook = workshop.lend("languages/python/hook");
  append(program.environment, Strings{"PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1"});
  add_to_path(program.environment, "PYTHONPATH", hook);
  program.dialogue_environment.emplace_back("PYTHONUNBUFFERED=1");
  program.readable.push_back(hook);
  append(program.reports, Strings{python_report, python_wants_report});
  // It shows its prompts on a pipe.
  if (command.starts_with("python") || command == "pypy3") program.needs_terminal = false;
}

FileSet equip_python_for_steps(Program& program, const Build& build, Workshop& /*workshop*/) {
  std::string& names = program.environment.emplace_back("GRADER_WATCHED=" + build.folder->native());
  for (const auto& [name, own] : build.own_names) names += fmt::format("\n{}\n{}", name, own);
  return {};
}

// The program could have written the report itself, so nothing in it is trusted to be well formed.
void read_python_ending(Transcript& run, const Build& build) {
  const auto report = run.files.find(python_report);
  const Strings lines =
      report == run.files.end() ? Strings{} : lines_of(report->second.substr(0, 64 * kilobyte));
  if (lines.size() < 2 || !run.exited()) return;
  Uncaught error{.type = lines[0], .message = lines[1], .is_deliberate = lines.back() == "thrown"};
  for (std::size_t i = 2; i + 1 < lines.size() && !error.place; i += 2)
    error.place = build.place_of(lines[i], parse_number<int>(lines[i + 1]).value_or(1));
  if (error.type == "MemoryError") run.ending = Stopped::memory;
  run.uncaught = std::move(error);
}

bool python_works(const Program& python, const Language& language, Workshop& workshop) {
  Program trial = python;
  append(trial.arguments, Strings{"-c",
                                  "import math, random, sys, importlib.util as u; [u.find_spec(each).name "
                                  "for each in sys.argv[1:]]"});
  append(trial.arguments, language.modules);
  return workshop.run_tool(trial, {}, {"none"}).ok;
}

}  // namespace

Toolchain python_toolchain() {
  const Language python{
      .name = "python",
      .extensions = {".py"},
      .build = words_of(usual_python_check),
      .run = {"python3", "{folder}/{main}"},
      .syntax = {"#", Syntax::Blocks::indented},
      .main_marker = "__main__",
      .own_random = {"np.random", "numpy.random", "default_rng", "urandom", "/dev/urandom", "uuid4"},
      .dialect = Dialect::python,
      .imports = Imports::modules,
      .accidents =
          words_of("NameError UnboundLocalError AttributeError TypeError IndexError KeyError ImportError "
                   "ModuleNotFoundError RecursionError ZeroDivisionError NotImplementedError"),
      .catch_alls = {"RuntimeError", "Exception", "BaseException"}};
  return {.languages = {python},
          .handles = [](const Language& language) { return has(language.extensions, ".py"); },
          .build = build_python,
          .keep_warm = keep_python_warm,
          .equip = equip_python,
          .read_ending = read_python_ending,
          .read_wants = read_python_wants,
          .has_driver = true,
          .player_library = "python/grader_player.py",
          .find_constants = find_python_constants,
          .gather = gather_python_facts,
          // The hook is there already.
          .equip_to_trace = [](Program&, const Build&, Workshop&) {},
          .equip_for_steps = equip_python_for_steps,
          .read_trace = read_line_trace,
          .allowance = {.screened = 900, .kept = 64, .cases = 10, .steps = 200'000},
          .questions = {.stem = "python",
                        .is_interpreter = true,
                        .release_parts = 2,
                        .oldest = "3.8",
                        .for_whereabouts = {"-I", "-c", "import sys; print('at', sys.executable)"},
                        .whereabouts = "(?m)^at (/.*)$",
                        .works = python_works,
                        .for_modules = {"-c", list_modules}},
          .library_paths = {{"PYTHONPATH", {".whl", ".zip"}}}};
}

}  // namespace grader
