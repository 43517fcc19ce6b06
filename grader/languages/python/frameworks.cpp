// pytest, unittest and doctest. Their drivers are in frameworks/.

#include "languages/python/hook.hpp"
#include "text/digest.hpp"
#include "toolchain/command.hpp"
#include "toolchain/framework.hpp"

namespace grader {
namespace {

void require_pytest(const TestJob& job, Workshop& workshop) {
  const Language& python = job.source.language;
  workshop.keep(digest_of("pytest", python), [&] {
    const Program trial = program_for(
        python, {python.run.front(), "-c", "import importlib.util; importlib.util.find_spec('pytest').name"},
        workshop);
    Program equipped = trial;
    toolchain_for(python).equip(equipped, "", workshop);
    if (!workshop.run_tool(equipped, {}, {"none"}).ok)
      fail_for_want_of(job.set, "pytest for " + trial.executable.native(), "python3-pytest");
    return nullptr;
  });
}

// The files go in the folder where the tests run, as they would by hand. So the launch is the same for every
// student, and the framework is imported once for them all.
Build build_python_tests(const TestJob& job, Workshop& workshop) {
  const Language& python = job.source.language;
  if (job.set.framework == "pytest") require_pytest(job, workshop);
  Build build = build_source(job.source, job.options, workshop);
  if (!build.built.ok) return build;
  for (const auto& [name, file] : job.source.files) {
    const LaidOut laid = lay_out(name, job.source, {});
    if (file.is_students() && base_name(name) == "conftest.py") continue;
    build.laid_in[laid.name] =
        file.encoding.is_code_page() && contains(file.text, "coding") ? file.saved : laid.bytes;
    build.laid_in[".grader-files"] += (has(job.tests, name) ? "test\t" : "program\t") + laid.name + "\n";
  }
  if (job.set.framework == "doctest") build.data_folder = ".grader-examples/";
  for (const ListedTest& test : job.set.framework == "doctest"
                                    ? job.set.listed.value_or(std::vector<ListedTest>{})
                                    : std::vector<ListedTest>{})
    build.laid_in[".grader-files"] += fmt::format("examples\t{}\t{}\t{}\t{}\n", test.place.file, test.name,
                                                  test.place.line, test.last_line);

  const fs::path drivers = workshop.lend("languages/python/frameworks");
  Program& program = build.program;
  program = program_for(python, {python.run.front(), drivers / ("grader_tests_" + job.set.framework + ".py")},
                        workshop);
  program.readable.push_back(drivers);
  build.toolchain->equip(program, "", workshop);
  build.built.can.places = false;
  program.environment.emplace_back(driver_says_when_to_begin);
  // A server reads these before its first run, so it must not be given other files under their names.
  if (!job.set.is_students()) {
    Digest contents;
    for (const auto& [name, bytes] : build.laid_in) {
      if (has(job.tests, name)) contents.add(program.arguments.emplace_back(name), bytes);
    }
    program.arguments.push_back(contents.add(job.data).hex());
  }
  if (workshop.is_plain()) return build;
  program.serving = {.way = Serving::Way::forks,
                     .is_resident = !job.set.is_students(),
                     .variables = variables_of_a_python_run()};
  program.environment.emplace_back("GRADER_FORKS=1");
  return build;
}

constexpr const char* unittests_skip = R"(@(?:unittest\.)?skip\((?:"[^"\n]*"|'[^'\n]*')?\))";

}  // namespace

Framework pytest_framework() {
  return {"pytest", "python", R"((?m)^\s*(?:import|from) pytest\b|^(?:def test|class Test\w*(?:\(\))?:))",
          std::string(unittests_skip) +
              R"(|@pytest\.mark\.skip\b(?:\((?:reason ?= ?)?(?:"[^"\n]*"|'[^'\n]*')?\))?)",
          build_python_tests};
}

Framework unittest_framework() {
  return {"unittest", "python", R"((?m)^class \w+\(.*TestCase)", unittests_skip, build_python_tests};
}

Framework doctest_framework() { return {"doctest", "python", R"((?m)^\s*>>> )", "", build_python_tests}; }

}  // namespace grader
