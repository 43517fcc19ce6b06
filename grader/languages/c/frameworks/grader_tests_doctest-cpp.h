// Runs tests through doctest for C++.

#include <string>

#include "grader_tests.h"

struct GraderReporter : doctest::IReporter {
  explicit GraderReporter(const doctest::ContextOptions&) {}

  void test_case_start(const doctest::TestCaseData& test) override {
    grader_describe(test.m_name, test.m_file.c_str(), test.m_line, "");
    grader_start(test.m_name);
    if (test.m_may_fail || test.m_should_fail) grader_report("skip", "it may fail", "", 0);
  }
  void test_case_exception(const doctest::TestCaseException& error) override {
    grader_report("raise", error.error_string.c_str(), "", 0);
  }
  void log_assert(const doctest::AssertData& check) override {
    using Kind = doctest::assertType::Enum;
    if (!check.m_failed || (check.m_at & Kind::is_warn) != 0) return;
    const bool is_plain = (check.m_at & Kind::is_normal) != 0;
    if (check.m_threw && is_plain)
      return grader_report("raise", check.m_exception.c_str(), check.m_file, check.m_line);
    const std::string values = is_plain        ? std::string("values: ") + check.m_decomp.c_str()
                               : check.m_threw ? std::string("it threw ") + check.m_exception.c_str()
                                               : "it threw no exception";
    const std::string message =
        std::string(doctest::assertString(check.m_at)) + "( " + check.m_expr + " ) is not correct; " + values;
    grader_report("fail", message.c_str(), check.m_file, check.m_line);
  }
  void log_message(const doctest::MessageData& said) override {
    if ((said.m_severity & doctest::assertType::is_warn) == 0)
      grader_report("fail", said.m_string.c_str(), said.m_file, said.m_line);
  }
  void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
    if (!stats.testCaseSuccess) grader_report("fail", "", "", 0);
    grader_end();
  }

  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}
};
DOCTEST_REGISTER_REPORTER("grader", 1, GraderReporter);

int main() {
  doctest::Context context;
  context.addFilter("reporters", "grader");
  context.setOption("case-sensitive", true);
  std::string name;
  for (const char* at = grader_plan; *at; ++at) {
    if (*at != '\n') name += std::string(*at == ',' || *at == '\\' ? "\\" : "") + *at;
    if (*at == '\n') context.addFilter("test-case-exclude", name.c_str()), name.clear();
  }
  context.run();
  grader_finish();
}
