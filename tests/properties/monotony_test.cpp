// A second fault never raises a mark, and a stub never earns one.

#include "properties/right_programs.hpp"
#include "sketch/outline.hpp"
#include "source/rewrite.hpp"

namespace grader::test {
namespace {

class Monotony : public ChangedCopies {
 protected:
  [[nodiscard]] Outline functions() const {
    Outline found = outline_of(original, language.syntax);
    std::erase_if(found, [](const Definition& each) { return !each.is_function_with_body(); });
    return found;
  }

  // The body, with all that it did gone.
  [[nodiscard]] Patch stub_of(const Definition& function) const {
    const std::string exit = language.dialect == Dialect::java ? "{ System.exit(0); throw new Error(); }"
                             : language.is_linked()            ? "{ __builtin_exit(0); }"
                                                               : ": exit()";
    return {function.body.value_or(0), function.end - function.body.value_or(0), exit};
  }

  Patch wrong_text() {
    Tokens texts = statements_of(tokenize(original, language.syntax));
    std::erase_if(texts, [](const Token& token) {
      return !token.text.starts_with('"') || token.text.starts_with("\"\"") || contains(token.text, "%") ||
             contains(token.text, "__");
    });
    if (texts.empty()) return stub_of(functions().back());
    const std::size_t at = texts[below(texts.size())].offset + 1;
    return {at, 0, "7 7"};
  }
};

TEST_P(Monotony, Holds) {
  std::vector<Patch> faults{wrong_text()};
  hand_in("one", own_name, replaced(original, faults));
  faults.push_back(stub_of(functions()[below(functions().size())]));
  hand_in("two", own_name, replaced(original, faults));
  for (const Definition& each : functions()) faults.push_back(stub_of(each));
  hand_in("stub", own_name, replaced(original, faults));
  const auto found = marks();
  EXPECT_LE(found.at("two")["score"], found.at("one")["score"]);
  EXPECT_LE(found.at("stub")["score"], found.at("two")["score"]);
  if (GetParam().other_file.empty()) {
    EXPECT_EQ(found.at("stub")["score"], 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Monotony, testing::ValuesIn(right_programs),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace grader::test
