#include "languages/c/native_tests.hpp"

namespace grader {

Framework catch2_framework() {
  const auto build = [](const TestJob& job, Workshop& workshop) {
    NativeFramework native{.title = "Catch2",
                           .package = "catch2",
                           .header = R"(catch(?:_test_macros|_all|_amalgamated)?\.hpp)",
                           .defines = {"CATCH_CONFIG_NO_POSIX_SIGNALS", "CATCH_AMALGAMATED_CUSTOM_MAIN"},
                           .drivers_defines = {"-DCATCH_CONFIG_RUNNER"},
                           .libraries = {"-lstdc++", "-lm", "-pthread"}};
    // Version 3 is a library.
    if (std::ranges::any_of(job.source.files,
                            [](const auto& file) { return contains(file.second.text, "catch2/catch_"); }))
      native.libraries.insert(native.libraries.begin(), "-lCatch2");
    return build_native_tests(job, native, workshop);
  };
  return {"catch2",
          "c++",
          R"((?s)#\s*include\s*["<][^">]*\bcatch\w*\.hpp.*\b(?:TEST_CASE|SCENARIO))",
          R"(\[\.\]|\[!hide\])",
          build,
          native_unfit_statement};
}

}  // namespace grader
