#include "languages/python/libraries.hpp"

#include <re2/re2.h>

#include "os/files.hpp"
#include "source/python_libraries.hpp"
#include "text/digest.hpp"
#include "toolchain/driver.hpp"

namespace grader {
namespace {

// Imports them once, for what that costs and for matplotlib's list of fonts. Null if it fails.
std::shared_ptr<const fs::path> warmed_up(const Language& language, const Strings& libraries,
                                          Workshop& workshop) {
  const std::string helper = "grader_warm_up.py";
  Strings command{language.run.front(), helper};
  append(command, libraries);
  Program python = program_for(language, command, workshop);
  python.reserves_memory = true;
  toolchain_for(language).equip(python, "", workshop);
  const std::string key = digest_of("warm-up", identity_of_tools(language, workshop), libraries);
  return workshop.keep(key, [&] {
    const ToolRun run = workshop.cached(key, [&] {
      ToolRun made = workshop.run_tool(python, {{helper, toolchain_file("python/" + helper)}}, {});
      made.repeatable = made.ok;
      return made;
    });
    return run.ok ? workshop.install(run.files) : nullptr;
  });
}

}  // namespace

void provide_for_libraries(Build& build, const Submission& submission, Workshop& workshop) {
  Build::Extras& extras = build.extras;
  if (std::ranges::any_of(submission.files, [](const auto& file) { return !file.second.cells.empty(); }))
    extras.environment.emplace_back("GRADER_NOTEBOOK=1");
  Strings libraries = submission.language.imported;
  // A test framework has its own time to start in.
  std::erase_if(libraries, [](const std::string& each) { return !package_of(each) || each == "pytest"; });
  if (libraries.empty() || !base_name(submission.language.run.front()).starts_with("python")) return;
  extras.folder = warmed_up(submission.language, libraries, workshop);
  if (!extras.folder) return;
  const Strings cost = words_of(read_if_present(*extras.folder / "cost").value_or(""));
  if (cost.size() != 2) return;
  // Another run of the same imports may be slower, as when the machine is busy.
  extras.time = 2 * parse_number<Milliseconds>(cost[0]).value_or(0);
  extras.memory = parse_number<std::size_t>(cost[1]).value_or(0) * kilobyte;
  extras.environment.push_back("GRADER_FONTS=" + (*extras.folder / ".matplotlib").native());
}

// The program could have written the report itself, so only names from our own list are taken from it.
void read_python_wants(Transcript& run, const Build& /*build*/) {
  static const RE2 optional_part(R"(^Missing optional dependency '(\w+)')");
  static const RE2 no_display("(?i)could not connect to display|Unable to access the X Display", RE2::Latin1);
  const auto report = run.files.find(python_wants_report);
  Strings names = report == run.files.end() ? Strings{} : words_of(report->second.substr(0, 4 * kilobyte));
  if (std::string name; run.uncaught && RE2::PartialMatch(run.uncaught->message, optional_part, &name))
    names.push_back(name);
  run.unmet.window = run.unmet.window || has(names, "(window)") ||
                     (!run.exited_with(0) && RE2::PartialMatch(run.errors, no_display));
  const auto known =
      std::ranges::find_if(names, [](const std::string& each) { return package_of(each).has_value(); });
  if (known != names.end()) run.unmet.library = *known;
}

}  // namespace grader
