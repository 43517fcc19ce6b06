#include "repair/fresh_inputs.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

Strings varied(const std::string& key, const Strings& values) {
  std::string yaml = "cases:\n";
  for (std::size_t i = 0; i < values.size(); ++i)
    yaml += "  - {name: c" + std::to_string(i) + ", " + key + ": " + values[i] + ", stdout: x}\n";
  const Suite suite = suite_from(yaml);
  std::vector<const Case*> bases;
  bases.reserve(suite.cases.size());
  for (const Case& each : suite.cases) bases.push_back(&each);
  Strings texts;
  for (const Variation& each : variations_of(bases, suite, 20))
    texts.push_back(each.varied.snippet ? each.varied.snippet->text : join(each.varied.input, " "));
  return texts;
}

std::vector<int> numbers_in(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return !is_digit(c) && c != '-'; }, ' ');
  std::vector<int> numbers;
  for (const std::string& word : words_of(text)) numbers.push_back(std::stoi(word));
  return numbers;
}

TEST(FreshInputs, AreNewAndKeepEachColumnInItsRange) {
  const Strings times = varied("input", {"['3 59']", "['23 10']", "['12 30']"});
  ASSERT_EQ(times.size(), 20);
  EXPECT_THAT(times, Not(testing::Contains("12 30")));
  for (const std::string& time : times)
    EXPECT_THAT(numbers_in(time), ElementsAre(testing::AllOf(testing::Ge(3), testing::Le(23)),
                                              testing::AllOf(testing::Ge(10), testing::Le(59))));
}

TEST(FreshInputs, KeepACountTrue) {
  const Strings lists = varied("input", {"['3 9 1 5']", "['5 2 2 8 1 7']", "['2 6 4']"});
  ASSERT_EQ(lists.size(), 20);
  for (const std::string& list : lists)
    EXPECT_EQ(numbers_in(list).front(), numbers_in(list).size() - 1) << list;
}

TEST(FreshInputs, KeepAListSortedOnlyIfItAlwaysIs) {
  const auto is_sorted = [](const std::string& call) { return std::ranges::is_sorted(numbers_in(call)); };
  const Strings sorted = varied("call", {"'f([1, 20, 50])'", "'f([5, 9, 40, 90])'"});
  ASSERT_EQ(sorted.size(), 20);
  EXPECT_TRUE(std::ranges::all_of(sorted, is_sorted));
  EXPECT_FALSE(std::ranges::all_of(varied("call", {"'f([1, 20, 50])'", "'f([5, 90, 40, 9])'"}), is_sorted));
}

TEST(FreshInputs, MakeUpTextButNoAnswers) {
  EXPECT_THAT(varied("input", {"[banana]", "[cherries]", "[plums]"}), testing::SizeIs(20));
  EXPECT_THAT(varied("input", {"[stop]", "[again]", "[stop]", "[again]"}), IsEmpty());
}

}  // namespace
}  // namespace grader::test
