#include "report/browser_doubts.hpp"

#include "report/argument_order.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

bool order_matters(const std::string& functions, const std::string& call) {
  return where_the_order_of_arguments_matters(
             submission_from({{"a.c", functions + "\nint main() { " + call + "; }"}}))
      .has_value();
}

TEST(BrowserDoubts, TheOrderOfArgumentsMattersOnlyIfTwoOfThemAct) {
  EXPECT_TRUE(order_matters("", "f(rand() % 6, 1 + rand())"));
  EXPECT_TRUE(order_matters("int roll() { return rand(); } int twice() { return 2 * roll(); }",
                            "f(roll(), twice())"));
  EXPECT_TRUE(order_matters("int pop(struct S* s) { return s->items[--s->size]; }", "f(pop(s), pop(s))"));
  EXPECT_TRUE(order_matters("int n; int next() { n += 1; return n; }", "f(next(), next())"));
  EXPECT_FALSE(order_matters("", "f(rand() + rand(), g(1))"));
  EXPECT_FALSE(
      order_matters("int sum(int n) { int all = 0, i; for (i = 0; i < n; i++) all += i; return all; }",
                    "f(sum(1), sum(2))"));
}

std::string doubt_after(const Diagnostic& diagnostic, const std::string& file = "a.c") {
  return doubt_about_a_build({.ok = !diagnostic.is_error(), .diagnostics = {diagnostic}},
                             submission_from({{file, "#include \"own.h\"\nint main() {}"}}));
}

TEST(BrowserDoubts, OnlyAnErrorThatGccGivesTooIsFirm) {
  EXPECT_EQ(doubt_after({.text = "expected ';' after expression"}), "");
  EXPECT_EQ(doubt_after({.text = "program.o: undefined reference to `twice(int)'"}), "");
  EXPECT_EQ(doubt_after({.text = "'own.h' file not found", .subject = "own.h"}), "");
  EXPECT_EQ(doubt_after({.text = "function definition is not allowed here"}, "a.cpp"), "");
  EXPECT_NE(doubt_after({.text = "function definition is not allowed here"}), "");
  EXPECT_NE(doubt_after({.text = "program.o: undefined reference to `typeinfo for std::thread::_State'"}),
            "");
  EXPECT_NE(doubt_after({.text = "'curses.h' file not found", .subject = "curses.h"}), "");
  EXPECT_NE(doubt_after({.text = "something that only Clang says"}), "");
}

TEST(BrowserDoubts, AFormatMustFitItsValues) {
  const auto warning = [](const std::string& types) {
    return doubt_after(
        {Diagnostic::Severity::warning, Place{"a.c", 2}, "format specifies type " + types, "-Wformat"});
  };
  EXPECT_THAT(warning("'int' but the argument has type 'double'"),
              HasSubstr("At a.c:2 the program has a format"));
  EXPECT_EQ(warning("'char *' but the argument has type 'char (*)[9]'"), "");
  EXPECT_EQ(warning("'int *' but the argument has type 'long *'"), "");
  EXPECT_EQ(warning("'long *' but the argument has type 'll *' (aka 'long long *')"), "");
  EXPECT_NE(warning("'int *' but the argument has type 'char *'"), "");
  EXPECT_NE(warning("'double *' but the argument has type 'float *'"), "");
}

TEST(BrowserDoubts, APercentSignMustStartAFormat) {
  const auto warning = [](const std::string& text, const std::string& option) {
    return doubt_after({Diagnostic::Severity::warning, Place{"a.c", 2}, text, option});
  };
  EXPECT_THAT(warning("invalid conversion specifier '\\x0a'", "-Wformat-invalid-specifier"),
              HasSubstr("write `%%`"));
  EXPECT_NE(warning("incomplete format specifier", "-Wformat"), "");
  EXPECT_EQ(warning("flag '0' is ignored when flag '-' is present", "-Wformat"), "");
}

TEST(BrowserDoubts, GccsWarningsCannotBeMadeErrors) {
  Language language{
      .name = "c", .compiler = "gcc", .flags = {"-std=c99", "-Wall", "-lm"}, .customised = true};
  EXPECT_EQ(doubt_about_settings(language), "");
  language.flags.emplace_back("-Werror");
  EXPECT_THAT(doubt_about_settings(language), HasSubstr("C with -Werror"));
}

}  // namespace
}  // namespace grader::test
