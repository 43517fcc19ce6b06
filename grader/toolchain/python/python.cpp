#include <re2/re2.h>

#include "toolchain/command.hpp"

namespace grader {
namespace {

// Written by hook/sitecustomize.py.
constexpr const char* python_report = ".grader-uncaught";

// A file that names its own encoding is read by Python in that one.
LaidOut lay_out_python(const std::string& unit, const Submission& submission, const BuildOptions& options) {
  static const RE2 declaration(R"(\A(?:.*\n)?[ \t]*#.*coding[:=][ \t]*([\w.-]+))");
  std::string declared;
  BuildOptions chosen = options;
  if (RE2::PartialMatch(submission.text_of(unit), declaration, &declared) &&
      !lower(declared).starts_with("utf"))
    chosen.keep_code_page = true;
  return lay_out(unit, submission, chosen);
}

Build build_python(const Submission& submission, const BuildOptions& options, Workshop& workshop) {
  Build build = build_by_commands(submission, options, workshop, lay_out_python);
  static const RE2 syntax_error(R"re((?s)File "([^"]*)", line (\d+)\n.*?\n(\w+Error: [^\n]*))re",
                                RE2::Latin1);
  std::string file;
  int line = 0;
  std::string text;
  if (!build.built.ok && RE2::PartialMatch(build.built.log, syntax_error, &file, &line, &text))
    build.built.diagnostics = {{.place = build.place_of(file, line), .text = text}};
  return build;
}

void equip_python(Program& program, const std::string& command, Workshop& workshop) {
  const fs::path hook = workshop.lend("toolchain/python/hook");
  append(program.environment,
         Strings{"PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1", "PYTHONPATH=" + hook.native()});
  program.dialogue_environment.emplace_back("PYTHONUNBUFFERED=1");
  program.readable.push_back(hook);
  program.reports.emplace_back(python_report);
  // It shows its prompts on a pipe.
  if (command.starts_with("python") || command == "pypy3") program.needs_terminal = false;
}

// The program could have written the report itself, so nothing in it is trusted to be well formed.
void read_python_ending(Transcript& run, const Build& build) {
  const auto report = run.files.find(python_report);
  const Strings lines =
      report == run.files.end() ? Strings{} : lines_of(report->second.substr(0, 64 * kilobyte));
  if (lines.size() < 2 || !run.exited()) return;
  Uncaught error{lines[0], lines[1]};
  for (std::size_t i = 2; i + 1 < lines.size() && !error.place; i += 2)
    error.place = build.place_of(lines[i], parse_number<int>(lines[i + 1]).value_or(1));
  if (error.type == "MemoryError") run.ending = Stopped::memory;
  run.uncaught = std::move(error);
}

}  // namespace

Toolchain python_toolchain() {
  const Language python{.name = "python",
                        .extensions = {".py"},
                        .build = {"python3", "-I", "-S", "-m", "py_compile", "{sources}"},
                        .run = {"python3", "{folder}/{main}"},
                        .syntax = {"#"},
                        .main_marker = "__main__",
                        .own_random = {"random", "secrets", "urandom"},
                        .package = "python3"};
  return {.languages = {python},
          .handles = [](const Language& language) { return has(language.extensions, ".py"); },
          .build = build_python,
          .equip = equip_python,
          .read_ending = read_python_ending};
}

}  // namespace grader
