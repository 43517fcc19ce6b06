#include "report/prose.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(Prose, CodeIsWhatStandsBetweenBackticks) {
  EXPECT_EQ(prose_html("`cout` needs `#include <iostream>` (or `;`)."),
            "<code>cout</code> needs <code>#include &lt;iostream&gt;</code> (or <code>;</code>).");
  EXPECT_THAT(text_and_code("The character ``` cannot stand here."),
              ElementsAre("The character ", "`", " cannot stand here."));
  EXPECT_THAT(text_and_code(R"(The case's `"` is never closed, as in `puts("a)`.)"),
              ElementsAre("The case's ", "\"", " is never closed, as in ", "puts(\"a)", "."));
}

TEST(Prose, WhatAProgramPrintedKeepsItsBackticks) {
  for (const char* sentence : {R"(It printed "Type `q` to quit" where "Type `x` " was expected.)",
                               R"(There should be "`", not " `".)", R"(It printed "say "a" and `b`".)",
                               "f('a `b`') returned ['`c`'].", "One ` alone."})
    EXPECT_THAT(text_and_code(sentence), ElementsAre(sentence));
  EXPECT_THAT(text_and_code(R"(f("") returned "`a`". Use `return`, not "x".)"),
              ElementsAre(R"(f("") returned "`a`". Use )", "return", R"(, not "x".)"));
}

}  // namespace
}  // namespace grader::test
