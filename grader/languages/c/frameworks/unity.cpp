#include "languages/c/native_tests.hpp"
#include "source/source_file.hpp"
#include "source/test_files.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

// Unity's own script makes a main() from the names of the functions, for a file that has none.
TestJob with_a_runner(TestJob job) {
  const auto runs_tests = [&](const std::string& name) {
    return has(job.source.units, name) && contains(job.source.text_of(name), "RUN_TEST");
  };
  for (const std::string& name : std::ranges::any_of(job.tests, runs_tests) ? Strings{} : job.tests) {
    if (!has(job.source.units, name)) continue;
    SourceFile& file = job.source.files.at(name);
    std::string calls;
    for (const BracedFunction& each : braced_functions_in(file.text)) {
      if (RE2::PartialMatch(each.name, "^(test|spec|should)")) calls += "RUN_TEST(" + each.name + "); ";
    }
    if (!calls.empty())
      file = with_text(file,
                       file.text + "\nint main(void) { UNITY_BEGIN(); " + calls + "return UNITY_END(); }\n");
  }
  return job;
}

void add_unitys_messages(std::vector<TestEvent>& events, const Transcript& /*run*/, const Build& /*build*/) {
  static const RE2 said(R"(:(\d+):\w+:FAIL:? ?([^\n]*)\n?$)", RE2::Latin1);
  for (TestEvent& event : events) {
    if (event.kind() == "fail" && event.fields.size() > 5)
      RE2::PartialMatch({event.printed.data(), event.printed.size()}, said, &event.fields[5],
                        &event.fields[3]);
  }
}

}  // namespace

Framework unity_framework() {
  const auto build = [](const TestJob& job, Workshop& workshop) {
    return build_native_tests(with_a_runner(job),
                              {.title = "Unity",
                               .package = "that your system has for unity.c and unity.h",
                               .header = R"(unity\.h)",
                               .defines = {"UNITY_INCLUDE_DOUBLE"},
                               .libraries = {"-Wl,--wrap=UnityDefaultTestRun"},
                               .runs_their_main = true},
                              workshop);
  };
  return {"unity",
          "c",
          R"((?s)#\s*include\s*["<][^">]*\bunity\.h.*\bTEST_ASSERT)",
          R"((?m)^[ \t]*TEST_IGNORE\(\);)",
          build,
          native_unfit_statement,
          add_unitys_messages};
}

}  // namespace grader
