// Runs tests through GoogleTest. The tests' own main(), or else the framework's, still starts them.

#include "grader_tests.h"

namespace {

std::string grader_name_of(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + "." + test.name();
}

struct GraderListener : testing::EmptyTestEventListener {
  void OnTestProgramStart(const testing::UnitTest& all) override {
    for (int i = 0; i < all.total_test_suite_count(); ++i) {
      for (int j = 0; j < all.GetTestSuite(i)->total_test_count(); ++j) {
        const testing::TestInfo& test = *all.GetTestSuite(i)->GetTestInfo(j);
        if (test.should_run()) grader_describe(grader_name_of(test).c_str(), test.file(), test.line(), "");
      }
    }
  }
  void OnTestStart(const testing::TestInfo& test) override { grader_start(grader_name_of(test).c_str()); }
  void OnTestPartResult(const testing::TestPartResult& part) override {
    const bool is_thrown = part.file_name() == nullptr;
    if (!part.passed())
      grader_report(part.skipped() ? "skip"
                    : is_thrown    ? "raise"
                                   : "fail",
                    part.summary(), part.file_name(), part.line_number());
  }
  void OnTestEnd(const testing::TestInfo&) override { grader_end(); }
  void OnTestProgramEnd(const testing::UnitTest&) override { grader_finish(); }
};

}  // namespace

extern "C" int __real_main(int count, char** words);
extern "C" int __wrap_main(int count, char** words) {
  std::string filter = grader_plan;
  for (char& each : filter) each = each == '\n' ? ':' : each;
  testing::GTEST_FLAG(filter) = "-" + filter;
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new GraderListener);
  return __real_main(count, words);
}
