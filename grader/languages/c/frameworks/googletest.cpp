#include "languages/c/native_tests.hpp"

namespace grader {

Framework googletest_framework() {
  const auto build = [](const TestJob& job, Workshop& workshop) {
    NativeFramework native{.title = "GoogleTest",
                           .package = "libgtest-dev (and libgmock-dev for mocks)",
                           .header = R"(g(?:test|mock)\.h)",
                           .libraries = {"-lgtest_main", "-lgtest", "-lstdc++", "-lm", "-pthread"},
                           .runs_their_main = true};
    if (std::ranges::any_of(job.source.files,
                            [](const auto& file) { return contains(file.second.text, "gmock.h"); }))
      native.libraries.insert(native.libraries.begin(), "-lgmock");
    return build_native_tests(job, native, workshop);
  };
  return {"googletest",     "c++", R"(#\s*include\s*["<][^">]*\bg(?:test|mock)\.h)",
          R"(\bDISABLED_)", build, native_unfit_statement};
}

}  // namespace grader
