#include "suite/document.hpp"
#include "support/workspace.hpp"

namespace grader::test {
namespace {

using YamlText = Workspace;

TEST_F(YamlText, IsReadAsPyYamlWroteIt) {
  write("dump.py", R"py(
import itertools, json, random, yaml
random.seed(1)
pieces = ["\n", "\n", "\n", " ", "a", "two words", "\t", "'", '"', "\\", "#", ": ", "-", "---", "[", "\xe9", "\xa0",
          "\r", "\0", "\x1b", "\x85", "\u2028", "\ufeff", "\U0001f600", "x" * 70]
texts = ["".join(each) for size in range(5) for each in itertools.product("\n a", repeat=size)]
texts += ["".join(random.choices(pieces, k=random.randint(1, 6))) for _ in range(500)]
print(json.dumps([[text, yaml.dump({"cases": [{"stdout": text, "then": "x"}]}, default_style=style,
                                   default_flow_style=flow, allow_unicode=not set(text) & set("\x85\u2028"))]
                  for text in texts
                  for style, flow in [(None, False), (None, True), ("'", False), ('"', False), ("|", False), (">", False)]]))
)py");
  const Json written = shell("/usr/bin/python3 dump.py").json();
  EXPECT_GT(written.size(), 3000);
  for (const Json& each : written) {
    const std::string file = each[1];
    EXPECT_EQ(parse_yaml(file, "s.yaml").items.at(0).items.at(0).items.at(0).text, each[0].get<std::string>())
        << file;
  }
}

TEST_F(YamlText, KeepsItsLastLinesBehindATagOrAnAnchor) {
  const Node read =
      parse_yaml("a: &x !!str 'one\n\n\n  '\nb: *x\nc: !!str '\n\n  '\nd: !!str\n\"e\\_\": f\n", "s.yaml");
  Strings texts;
  for (const Node& item : read.items) texts.push_back(item.text);
  EXPECT_THAT(texts, ElementsAre("one\n\n", "one\n\n", "\n", "", "f"));
}

TEST_F(YamlText, ThatTwoVersionsOfYamlReadDifferentlyIsRefused) {
  EXPECT_EQ(
      complaint_of([] { parse_yaml("a: b\nc: 'one\u2028    two'\n", "s.yaml"); }),
      "s.yaml:2: U+2028 may be text here, or the end of a line; write it as \\u2028, inside double quotes");
}

}  // namespace
}  // namespace grader::test
