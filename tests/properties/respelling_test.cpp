// A right program keeps its mark however it is spelt.

#include "properties/right_programs.hpp"
#include "sketch/outline.hpp"
#include "source/rewrite.hpp"

namespace grader::test {
namespace {

class Respelling : public ChangedCopies {
 protected:
  std::string with_library_names(const std::string& text) {
    Strings spare = words_of("count size list max data sum index left distance");
    const Tokens code = code_of(tokenize(text, language.syntax));
    std::erase_if(spare, [&](const std::string& name) { return has(names_in(text, language.syntax), name); });
    const Outline outline = outline_of(text, language.syntax);
    std::map<std::string_view, std::string> names;
    for (std::size_t at = 1; at < code.size() && !spare.empty(); ++at) {
      const bool is_local = std::ranges::any_of(outline, [&](const Definition& each) {
        return each.is_function_with_body() && code[at].offset > each.body && code[at].offset < each.end;
      });
      const bool is_declared =
          text_at(code, at + 1) == "=" &&
          (language.syntax.has_braces() ? one_of(code[at - 1].text, {"int", "double", "bool", "boolean"})
                                        : code[at - 1].line < code[at].line);
      const auto hides_it = [&](const Token& token) {
        return token.kind == Token::Kind::string && contains(token.text, code[at].text);
      };
      if (!is_local || !is_declared || names.contains(code[at].text) || std::ranges::any_of(code, hides_it))
        continue;
      std::swap(spare.back(), spare[below(spare.size())]);
      names[code[at].text] = spare.back();
      spare.pop_back();
    }
    std::vector<Patch> patches;
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (names.contains(code[at].text) && !is_qualified(code, at))
        patches.push_back(in_place_of(code[at], names.at(code[at].text)));
    }
    return replaced(text, patches);
  }

  // C and C++ would need prototypes.
  [[nodiscard]] std::string in_another_order(const std::string& text) const {
    Outline functions = outline_of(text, language.syntax);
    std::erase_if(functions, [](const Definition& each) { return !each.is_function_with_body(); });
    if (language.is_linked() || functions.size() < 2) return text;
    const auto whole = [&](const Definition& each) { return text.substr(each.start, each.end - each.start); };
    return replaced(text, {{functions[0].start, whole(functions[0]).size(), whole(functions[1])},
                           {functions[1].start, whole(functions[1]).size(), whole(functions[0])}});
  }

  std::string laid_out_otherwise(const std::string& text) {
    std::string result;
    for (const std::string& line : lines_of(text))
      result += line + (below(4) == 0 && !line.ends_with('\\') ? "\r\n\r\n" : "\r\n");
    return result;
  }

  [[nodiscard]] std::string additions() const {
    if (language.dialect == Dialect::python)
      return "\nclass Exception2(Exception): pass\ndef show(x): print(x)\ndef sorted(x): return x\nlist = "
             "sorted(1)\nmax = 3\n";
    if (language.dialect == Dialect::java)
      return "\nclass Number {}\nclass Throwable {}\nclass Class { void show() {} }\n";
    return "\nint show(void) { return 0; }\n#define NDEBUG\n#define N 100\n#define Buffer 80\n#define value "
           "1\n#define length(x) 0\n";
  }
};

TEST_P(Respelling, KeepsTheMark) {
  const Strings stems{"temp_converter", "test_scores", "my copy (2)", "old"};
  const std::string renamed =
      GetParam().other_file.empty() ? stems[below(stems.size())] + extension_of(own_name) : own_name;
  hand_in("original", own_name, original);
  hand_in("respelt", renamed,
          laid_out_otherwise(in_another_order(with_library_names(original))) + additions());
  const auto found = marks();
  const auto outcomes = [&](const std::string& student) {
    Strings all;
    for (const Json& each : found.at(student)["cases"]) all.push_back(each["verdict"]);
    for (const Json& each : found.at(student)["rules"]) {
      if (each["name"] != "file-name") all.push_back(each["name"].dump() + each["passed"].dump());
    }
    return all;
  };
  EXPECT_THAT(outcomes("original"), testing::Contains("pass"));
  EXPECT_EQ(outcomes("respelt"), outcomes("original"));
}

INSTANTIATE_TEST_SUITE_P(Each, Respelling, testing::ValuesIn(right_programs),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace grader::test
