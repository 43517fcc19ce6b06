#include "toolchain/toolchain.hpp"

#include "languages/c/habits.hpp"
#include "support/values.hpp"
#include "toolchain/command.hpp"
#include "toolchain/diagnostics.hpp"

namespace grader::test {
namespace {

std::string adapted(const std::string& source, const BuildOptions& options = {}) {
  return adapt(submission_from({{"main.cpp", source}}), {}, options).files.at("main.cpp");
}

TEST(Habits, ACastOfSeveralWordsIsRewritten) {
  EXPECT_EQ(adapted("x = long long(a) * unsigned int{b};"),
            "x = __decltype((long long)0) (a) * __decltype((unsigned int)0) {b};");
  EXPECT_EQ(adapted("unsigned __int64 n;"), "unsigned long long  n;");
}

TEST(Habits, ADeclarationThatLooksLikeACastIsLeftAlone) {
  for (const char* code : {"long long (*f)(int);", "void g(unsigned int (*f)(int));",
                           "std::function<long long(int)> f;", "x = int(a);", "typedef long long __int64;"})
    EXPECT_EQ(adapted(code), code);
}

TEST(Habits, TextIsPrintedAsUtf8UnlessACaseExpectsTheCodePage) {
  EXPECT_EQ(adapted("puts(\"Pr\xe9nom\");"), "puts(\"Prénom\");");
  EXPECT_EQ(adapted("puts(\"Pr\xe9nom\");", {.keep_code_page = true}), R"(puts("Pr\351nom");)");
  EXPECT_EQ(lay_out("A.java", submission_from({{"A.java", "\"3 \x80\""}}), {}).bytes, "\"3 €\"");
}

TEST(Diagnostics, AreReadFromALogButNotFromTheSourceThatItQuotes) {
  Build build{.own_names = {{"main.cpp", "work/main.cpp"}}};
  record_outcome(build, {.log = "main.cpp:3:7: warning: unused variable 'n' [-Wunused-variable]\n    3 | // "
                                "a.c:1: error: no\n/usr/x.h:9:1: error: bad\n"});
  const Diagnostic warning{Diagnostic::Severity::warning, Place{"work/main.cpp", 3}, "unused variable 'n'",
                           "-Wunused-variable", "n"};
  EXPECT_TRUE(build.built.diagnostics == (std::vector{warning, Diagnostic{.text = "bad", .log_line = 2}}));
}

TEST(Endings, OnlyAnExceptionThatEndedJavaIsUncaught) {
  const auto uncaught = [](const std::string& errors, int status) {
    Transcript run{.errors = errors, .ending = Exited{status}};
    toolchain_for_any_command().read_ending(run, {.own_names = {{"Main.java", "Main.java"}}});
    return run.uncaught;
  };
  const std::string trace =
      "java.lang.ArithmeticException: / by zero\n\tat java.base/a.B.c(B.java:1)\n\tat "
      "Main.main(Main.java:7)\n";
  EXPECT_TRUE(uncaught("Exception in thread \"main\" " + trace, 1) ==
              (Uncaught{"java.lang.ArithmeticException", "/ by zero", Place{"Main.java", 7}}));
  EXPECT_FALSE(uncaught(trace, 1)) << "it was caught and printed";
  EXPECT_FALSE(uncaught("Exception in thread \"main\" " + trace, 0));
}

}  // namespace
}  // namespace grader::test
