#include "explore/prompts.hpp"

#include "explore/patterns.hpp"
#include "suite/notation.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(Prompts, GiveTheirRangeOrTheirChoices) {
  EXPECT_EQ(prompt_for(dialogue_from("How many (2-4)? "), 0).range, Range(2, 4));
  EXPECT_THAT(prompt_for(dialogue_from("N? <<1>>\nAgain (y/n)? "), 1).choices, ElementsAre("y", "n"));
}

TEST(Patterns, CarryOverToNewOutput) {
  const Case old{.expected = parse_notation("Hello\nTook {{\\d+}} ms\n")};
  EXPECT_EQ(write_notation(with_own_holes(dialogue_from("Hi 5\nTook 17 ms\n"), old)),
            "Hi 5\nTook {{\\d+}} ms\n");
}

}  // namespace
}  // namespace grader::test
