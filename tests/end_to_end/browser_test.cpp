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

TEST_F(Browser, ATeamOfMarkers) { expect_to_pass("team_test"); }

TEST_F(Browser, TheTerm) { expect_to_pass("term_test"); }

TEST_F(Browser, TheSteps) { expect_to_pass("steps_test"); }

class WebSite : public Browser {
 protected:
  void SetUp() override {
    if (shell("test -d $(dirname $(which grader))/../share/grader/web").status != 0)
      GTEST_SKIP() << "ci/build-web has not been run";
  }
};

TEST_F(WebSite, GivesTheNativeVerdictsAndMessages) { expect_to_pass("web_test.Verdicts"); }

TEST_F(WebSite, BuildsAsGccDoes) { expect_to_pass("web_test.AsGcc"); }

TEST_F(WebSite, GivesNoMarkWhereItCannotKnow) { expect_to_pass("web_test.Doubts"); }

TEST_F(WebSite, LosesNoWork) { expect_to_pass("web_work_test"); }

TEST_F(WebSite, WorksInFirefox) {
  if (shell("test -x \"$GRADER_GECKODRIVER\"").status != 0) GTEST_SKIP() << "GRADER_GECKODRIVER is not set";
  expect_to_pass("web_test.InFirefox");
}

TEST_F(WebSite, IsNotMadeFromPartsOfAnotherVersion) {
  must(
      "from=$(dirname $(which grader))/.. && mkdir -p copy/share/grader/web && mkdir copy/bin && cp "
      "$from/bin/grader copy/bin && cp -r $from/lib copy && "
      "cp -r $from/share/grader/languages $from/share/grader/web.stamp copy/share/grader && "
      "cp $from/share/grader/web/index.html $from/share/grader/web/web.stamp copy/share/grader/web");
  one_case("stdout: x");
  must("copy/bin/grader export web suite.yaml --out site");
  write("copy/share/grader/web/web.stamp", "older\n");
  const Finished stale = shell("copy/bin/grader export web suite.yaml --out site");
  EXPECT_EQ(stale.status, 2);
  EXPECT_THAT(stale.errors, HasSubstr("built from another version of the grader; run `ci/build-web` again"));
}

TEST_F(WebSite, ServesAStudent) { expect_to_pass("web_test.ThePage"); }

}  // namespace
}  // namespace grader::test
