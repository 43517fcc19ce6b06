#include "languages/c/native_tests.hpp"

namespace grader {

Framework doctest_cpp_framework() {
  const auto build = [](const TestJob& job, Workshop& workshop) {
    return build_native_tests(job,
                              {.title = "doctest",
                               .package = "doctest-dev",
                               .header = R"(doctest\.h)",
                               .defines = {"DOCTEST_CONFIG_NO_POSIX_SIGNALS"},
                               .drivers_defines = {"-DDOCTEST_CONFIG_IMPLEMENT"},
                               .libraries = {"-lstdc++", "-lm", "-pthread"}},
                              workshop);
  };
  return {"doctest-cpp",
          "c++",
          R"((?s)#\s*include\s*["<][^">]*\bdoctest\.h.*\b(?:TEST_CASE|SCENARIO))",
          R"(\*\s*doctest::skip\((?:true)?\))",
          build,
          native_unfit_statement};
}

}  // namespace grader
