#include "toolchain/driver.hpp"

#include "languages/c/fitting.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

Transcript after_report(const std::string& report, Ending ending = {}) {
  const Build build{.own_names = {{"a.py", "a.py"}},
                    .source = std::make_shared<const Submission>(submission_from({{"a.py", "pass"}}))};
  Transcript run{.ending = ending};
  if (!report.empty()) run.files[driver_report] = report;
  read_driver_report(run, build);
  return run;
}

TEST(DriversReport, IsMissingOnlyIfTheProgramLeftEarly) {
  EXPECT_TRUE(after_report("").cut_short);
  EXPECT_FALSE(after_report("ended\n").cut_short);
  EXPECT_FALSE(after_report("", Signalled{11}).cut_short);
  EXPECT_EQ(after_report("returned\n[1]\n").returned, "[1]");
}

TEST(DriversReport, TellsAnAccidentFromARaise) {
  const std::string rest = "\nKeyError\tLookupError\tException\n1\n/x/a.py\n3\n";
  EXPECT_EQ(after_report("thrown" + rest).uncaught,
            (Uncaught{"KeyError", "1", Place{"a.py", 3}, {"LookupError", "Exception"}, true}));
  EXPECT_EQ(after_report("raised" + rest).uncaught,
            (Uncaught{"KeyError", "1", Place{"a.py", 3}, {"LookupError"}, false}));
}

TEST(CDriver, TriesEachWayThatTheCompilerLeavesOpenAndThenStops) {
  const Submission source = submission_from({{"a.cpp", "#define N 9\nint f(int) { return 0; }"}});
  const Snippet snippet{Snippet::Kind::code, "int N = f(list());"};
  BuildOptions options{.snippets = {snippet}};
  const auto after = [&](const std::string& error) {
    const bool goes_on =
        refit(options, source, source.units, {.diagnostics = {{.text = error, .snippet = snippet.id()}}});
    return goes_on ? std::optional(options.fittings.at(snippet.id())) : std::nullopt;
  };
  EXPECT_EQ(after("reference to 'list' is ambiguous"), (Fitting{.globals = {{"list", true}}}));
  EXPECT_EQ(after("expected unqualified-id"), Fitting{.way = 1});
  EXPECT_EQ(after("too many arguments"), Fitting{.is_hopeless = true});
  EXPECT_EQ(after("expected unqualified-id"), std::nullopt);
}

}  // namespace
}  // namespace grader::test
