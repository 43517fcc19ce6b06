#include "support/workspace.hpp"

namespace grader::test {
namespace {

// The tests themselves are in tests/browser, since Selenium has no C++ client.
class Browser : public Workspace {
 protected:
  void expect_to_pass(const std::string& module) const {
    const Finished ran =
        shell("HOME=$PWD PYTHONPATH=$PROJECT/tests/browser /usr/bin/python3 -B -m unittest " + module);
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_THAT(ran.errors, Not(HasSubstr("Ran 0 tests")));
  }
};

TEST_F(Browser, TheOverview) { expect_to_pass("overview_test"); }

TEST_F(Browser, TheWayRoundTheOverview) { expect_to_pass("navigation_test"); }

TEST_F(Browser, AStudentsCases) { expect_to_pass("cases_test"); }

TEST_F(Browser, TheReview) { expect_to_pass("review_test"); }

TEST_F(Browser, TheSteps) { expect_to_pass("steps_test"); }

class WebSite : public Browser {
 protected:
  void SetUp() override {
    if (shell("test -d $(dirname $(which grader))/../share/grader/web").status != 0)
      GTEST_SKIP() << "ci/build-web has not been run";
  }
};

TEST_F(WebSite, GivesTheNativeVerdictsAndMessages) { expect_to_pass("web_test.Verdicts"); }

TEST_F(WebSite, ServesAStudent) { expect_to_pass("web_test.ThePage"); }

}  // namespace
}  // namespace grader::test
