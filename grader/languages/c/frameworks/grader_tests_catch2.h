// Runs tests through Catch2, of version 2 or 3.

#ifdef CATCH_VERSION_MACROS_HPP_INCLUDED
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
using GraderListenerBase = Catch::EventListenerBase;
using GraderHandled = void;
#else
using GraderListenerBase = Catch::TestEventListenerBase;
using GraderHandled = bool;
#endif

#include "grader_tests.h"

struct GraderListener : GraderListenerBase {
  using GraderListenerBase::GraderListenerBase;

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    grader_describe(test.name.c_str(), test.lineInfo.file, static_cast<long>(test.lineInfo.line), "");
    grader_start(test.name.c_str());
  }
  GraderHandled assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    is_dying = is_dying || result.getResultType() == Catch::ResultWas::FatalErrorCondition;
    if (result.isOk() || is_dying) return GraderHandled(true);
    const bool is_thrown = result.getResultType() == Catch::ResultWas::ThrewException;
    std::string message = is_thrown || !result.hasExpression() ? "" : result.getExpressionInMacro();
    if (!is_thrown && result.hasExpandedExpression())
      message += " with expansion: " + result.getExpandedExpression();
    if (result.getResultType() == Catch::ResultWas::DidntThrowException) message += " threw no exception";
    for (const auto& each : stats.infoMessages) message += " " + each.message;
    grader_report(is_thrown ? "raise" : "fail", message.c_str(), result.getSourceInfo().file,
                  static_cast<long>(result.getSourceInfo().line));
    return GraderHandled(true);
  }
  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    if (stats.totals.testCases.failedButOk > 0) grader_report("skip", "it may fail", "", 0);
    if (!is_dying) grader_end();
  }

  bool is_dying = false;
};
CATCH_REGISTER_LISTENER(GraderListener)

int main() {
  // The newest versions shuffle the tests unless they are told not to.
  std::vector<std::string> words{"tests", "--order", "decl", "--rng-seed", "1", "--out", "/dev/null", "~[.]"};
  const std::string plan = grader_plan;
  for (std::size_t at = plan.find('\n'); at + 1 < plan.size(); ++at) {
    if (plan[at] == '\n') {
      words.back() += " ~\"";
      continue;
    }
    words.back() +=
        std::string(std::string("\\,[]\"~").find(plan[at]) == std::string::npos ? "" : "\\") + plan[at];
    if (plan[at + 1] == '\n') words.back() += '"';
  }
  std::vector<const char*> pointers;
  for (const std::string& word : words) pointers.push_back(word.c_str());
  Catch::Session().run(static_cast<int>(pointers.size()), pointers.data());
  grader_finish();
}
