#include "judge/values.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

bool same(const std::string& wanted, const std::string& got, const Comparison& comparison = {}) {
  return same_value(parse_value(wanted), parse_value(got), comparison);
}

TEST(Values, ReadBackAsTheyAreWritten) {
  for (const std::string literal : {"-1.5e-7", "None", R"("a\"\n\x01")", "'a'", "[(1, 2.0f), {}]",
                                    R"({"a": {1, 2}, 3: <"P">})", R"(@py.P <="" {"x": @py.list [1]}>)"})
    EXPECT_EQ(literal_of(parse_value(literal)), literal);
  for (const std::string& broken :
       Strings{"[1", "\"a", "1 2", "{1: 2, 3}", "void", "[?]", std::string(100'000, '[')})
    EXPECT_FALSE(parse_value(broken).can_be_shown()) << broken.substr(0, 9);
}

TEST(Values, WholeNumbersAreExactAndOthersMayDifferInTheLastDigits) {
  EXPECT_FALSE(same("1111111111111111100", "1111111111111111101"));
  EXPECT_TRUE(same("0.3", "0.30000000000000004"));
  EXPECT_TRUE(same("6", "6.0"));
  EXPECT_FALSE(same("1234567.89", "1234567.9"));
  EXPECT_FALSE(same("10000000000", "10000000001.0"));
  EXPECT_TRUE(same("3.14", "3.1416", {.tolerance = Tolerance{.absolute = 0.01}}));
  EXPECT_FALSE(same("3", "3.001", {.tolerance = Tolerance{.absolute = 0.01, .exact_integers = true}}));
  EXPECT_FALSE(same("1.0", "nan", {.tolerance = Tolerance{.absolute = 9}}));
}

TEST(Values, TheToleranceIsRelativeAndRoundingErrorsAreNotJudged) {
  EXPECT_FALSE(same("3.7e-19", "0.0"));
  EXPECT_TRUE(same("3.7e-19", "3.7000000000001e-19"));
  EXPECT_TRUE(same("0.0", "1.2e-16"));
  EXPECT_EQ(compare_values(parse_value("[1, 1.2e-16]"), parse_value("[1, 0]"), {}), Agreement::rounding);
  EXPECT_EQ(compare_values(parse_value("[1, 1.2e-16]"), parse_value("[2, 0]"), {}), Agreement::no);
}

TEST(Values, TypesCountWithinOneLanguage) {
  EXPECT_FALSE(same("@py.tuple (1)", "@py.list [1]"));
  EXPECT_TRUE(same("@py.tuple (1)", "@java.array [1]"));
  EXPECT_TRUE(same("[1]", "@py.tuple (1)"));
  EXPECT_FALSE(same(R"(@py.str "1/2")", R"(@py.Ratio <"1/2">)"));
  EXPECT_TRUE(same(R"("1/2")", R"(@py.Ratio <"1/2">)"));
}

TEST(Values, AnObjectGoesByItsFieldsUnlessItHasOnlyItsOwnText) {
  EXPECT_TRUE(same(R"(<="a" {"x": 0.3}>)", R"(<="b" {"y": 1, "x": 0.30000000000000004}>)"));
  EXPECT_TRUE(same(R"(<"at 0.3" {"x": 1}>)", R"(<"at 0.30000000000000004" {"y": 2}>)"));
  EXPECT_TRUE(same(R"(<"a" {"x": 1, "f": ?}>)", R"(<"" {"x": 1, "f": ?}>)"));
  EXPECT_FALSE(same(R"(<"a">)", R"(<"" {"x": 1}>)"));
  EXPECT_FALSE(same(R"(<"a" {"x": 1}>)", R"(<"a" {"x": 2}>)"));
  EXPECT_EQ(compare_values(parse_value(R"(<"" {"x": 1}>)"), parse_value(R"(<"" {"_x": 1}>)"), {}),
            Agreement::other_fields);
}

TEST(Values, KindsCount) {
  EXPECT_FALSE(same("6", "\"6\""));
  EXPECT_FALSE(same("[1, 2]", "{1, 2}"));
  EXPECT_FALSE(same("[1, 2]", "[2, 1]"));
  EXPECT_TRUE(same("true", "2"));
  EXPECT_FALSE(same("True", "2"));
  EXPECT_FALSE(same("false", "null"));
  EXPECT_FALSE(same("?", "?"));
  EXPECT_TRUE(same("true", "1"));
  EXPECT_TRUE(same("{1: [2], 3: []}", "{3: (), 1: (2)}"));
  EXPECT_FALSE(same("{1: 2, 3: 4}", "{1: 4, 3: 2}"));
}

}  // namespace
}  // namespace grader::test
