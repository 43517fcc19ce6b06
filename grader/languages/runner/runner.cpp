// Any other runner, through its command and the report that it writes.

#include "languages/runner/reports.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"
#include "toolchain/framework.hpp"
#include "toolchain/tools.hpp"

namespace grader {
namespace {

Strings with_its_interpreter(Strings command, const FileSet& files, const TestSet& set) {
  const auto script = files.find(normal_path(command.front()));
  if (script != files.end()) {
    const std::string& text = script->second;
    const Strings first =
        text.starts_with("#!") ? words_of(text.substr(2, text.find('\n') - 2)) : Strings{"sh"};
    command.insert(command.begin(), first.begin(), first.end());
  }
  if (!find_tool(command.front()))
    fail("{}:{}: the command {} was not found; install it, or add it to `files`", set.file, set.line,
         in_quotes(command.front()));
  return command;
}

Build build_for_a_runner(const TestJob& job, Workshop& workshop) {
  Build build{.built = {.ok = true}, .toolchain = &toolchain_for(job.source.language)};
  std::tie(build.source, build.options) =
      std::pair(std::make_shared<const Submission>(job.source), job.options);
  for (const auto& [name, file] : job.source.files) {
    if (file.is_students() && base_name(name) == "conftest.py") continue;
    build.laid_in[name] = file.text;
    if (file.is_students()) build.built.used.push_back(build.own_names[name] = name);
  }
  FileSet others = job.data;
  Strings command = job.set.command;
  // A program that writes a report of its own cannot know this name in advance.
  std::string report = job.set.report;
  const std::string secret_name = digest_of(job.source.files).substr(0, 12) + base_name(report);
  const auto rename_in = [&](std::string& text) {
    if (job.set.report.empty() || !contains(text, base_name(job.set.report))) return;
    text = replace_all(text, base_name(job.set.report), secret_name);
    report = folder_of(job.set.report) + secret_name;
  };
  std::ranges::for_each(command, rename_in);
  for (auto& [name, bytes] : others) rename_in(build.laid_in[name] = bytes);
  for (const auto& [name, file] : job.source.files) {
    if (!file.is_students()) rename_in(build.laid_in[name]);
  }

  command = with_its_interpreter(command, build.laid_in, job.set);
  const Language& language = job.source.language;
  Program& program = build.program = program_for(language, command, workshop);
  if (const auto tool = tool_if_any(language, workshop)) {
    const Program its_tool = tool_program({tool->path});
    append(program.readable, its_tool.readable);
    add_to_path(program.environment, "PATH",
                fmt::format("{}:{}", folder_of(tool->path), "/usr/local/bin:/usr/bin:/bin"));
  }
  program.reserves_memory = true;
  if (!report.empty()) program.reports = {report};
  build.runners_report = report;
  if (build.toolchain->equip != nullptr) build.toolchain->equip(program, "", workshop);
  return build;
}

void read_the_report(std::vector<TestEvent>& events, const Transcript& run, const Build& build) {
  const auto report = run.files.find(build.runners_report);
  events = events_of_report(build.runners_report.empty() ? run.output
                            : report == run.files.end()  ? ""
                                                         : report->second);
  const auto is_an_error = [](const std::string& line) { return contains(lower(line), "error"); };
  const Strings said = lines_of(run.errors + run.output.substr(0, 64 * kilobyte));
  const auto error = std::ranges::find_if(said, is_an_error);
  if (!run.exited()) return;
  // An error in a hidden test would quote it, and no public one shares its files.
  if (events.empty())
    events.push_back(
        {{"all-fail", "", "", "The tests did not run" + (error == said.end() ? "" : ": " + *error)}});
  events.push_back({{"done"}});
}

}  // namespace

Framework runner_framework() {
  return {.name = "run", .build = build_for_a_runner, .amend = read_the_report, .runs_trials = false};
}

}  // namespace grader
