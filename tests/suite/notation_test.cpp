#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <utility>

#include "suite/document.hpp"
#include "suite/notation.hpp"
#include "suite/scalars.hpp"

namespace grader {
namespace {

TEST(Notation, TheEndOfATypedLineIsNotOutput) {
  const Expectation dialogue = parse_notation("Name? <<Ada>>\nHi, Ada\n<<>>\n");
  EXPECT_EQ(dialogue.output, "Name? Hi, Ada\n");
  EXPECT_EQ(dialogue.typed, (std::vector<TypedLine>{{6, "Ada"}, {14, ""}}));
}

TEST(Notation, MarksElsewhereInALineAreOutput) {
  EXPECT_EQ(parse_notation("cout << x >> y\n").output, "cout << x >> y\n");
  EXPECT_EQ(parse_notation("<< menu << <<1>>\n").output, "<< menu << ");
  EXPECT_EQ(parse_notation(R"({{'<<'}}a>>{{'{{\xff\r'}})").output, "<<a>>{{\xff\r");
}

TEST(Notation, AHoleMayEndWithABrace) {
  const Expectation dialogue = parse_notation(R"(at {{\d{2}}}h)");
  EXPECT_EQ(dialogue.pattern(dialogue.holes.at(0)), R"(\d{2})");
}

TEST(Notation, RefusesWhatIsProbablyASlip) {
  for (const char* text : {"{{abc", "{{(}}", "Name? <<Ada>> \n", "{{'abc", R"({{'\q'}})"})
    EXPECT_THROW(parse_notation(text), NotationError) << text;
}

rc::Gen<std::string> awkward_text() {
  const auto piece =
      rc::gen::element<std::string>("<", ">", "{", "}", "'", "\\", " ", "\n", "\n", "\t", "\r", "a", "#",
                                    ": ", "\xff", "é", "\u00a0", std::string(1, '\0'));
  return rc::gen::map(rc::gen::resize(8, rc::gen::container<Strings>(piece)),
                      [](const Strings& pieces) { return join(pieces, ""); });
}

RC_GTEST_PROP(Notation, AnyDialogueReadsBackThroughYaml, ()) {
  Expectation dialogue;
  for (const auto& [printed, typed] : *rc::gen::container<std::vector<std::pair<std::string, std::string>>>(
           rc::gen::pair(awkward_text(), awkward_text()))) {
    dialogue.output += printed;
    dialogue.typed.push_back({dialogue.output.size(), replace_all(typed, "\n", "")});
  }
  dialogue.output += *awkward_text();
  RC_ASSERT(parse_notation(write_notation(dialogue)) == dialogue);
  RC_ASSERT(parse_notation(
                parse_yaml("key: " + transcript_scalar(dialogue, {0, Layout::block}), "").items.at(0).text) ==
            dialogue);
}

RC_GTEST_PROP(Notation, AnyTextReadsBackThroughYaml, ()) {
  const std::string text = *awkward_text();
  RC_ASSERT(
      parse_yaml("key: " + yaml_scalar(text, {0, Layout::block}) + "\n\nnext: 1", "").items.at(0).text ==
      text);
}

}  // namespace
}  // namespace grader
