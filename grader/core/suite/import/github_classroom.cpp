#include <fmt/format.h>
#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "suite/import/shell_commands.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

struct Test {
  std::string name;
  std::string command;
  std::string input;
  std::optional<std::string> output;
  std::string comparison;
  std::optional<double> minutes;
  std::optional<double> points;
  bool forgives_crlf = false;
};

// JavaScript's regex, as it applies to output that has been trimmed.
std::string as_re2(const std::string& regex) {
  static const RE2 code_point(R"(\\u([0-9a-fA-F]{4}))");
  static const RE2 piece(R"((?s)(\\.|\[(?:\\.|[^\]\\])*\]|\(\?<\w+>|.))", RE2::Latin1);
  std::string result;
  re2::StringPiece rest(regex);
  for (std::string each; RE2::Consume(&rest, piece, &each);) {
    result += each == "^"               ? R"((?:^\s*))"
              : each == "$"             ? R"((?:\s*$))"
              : each == "[^]"           ? "(?s:.)"
              : each.starts_with("(?<") ? "(?:"
                                        : each;
  }
  RE2::GlobalReplace(&result, code_point, R"(\\x{\1})");
  return result;
}

void add_test(const Test& test, Commands& commands, Import& import) {
  if (!test.output && test.input.empty())
    return import.lose(
        fmt::format("Test {} was left out: it only checks that a command succeeds.", in_quotes(test.name)));
  Case& added = import.add(test.name, lines_of(test.input));
  if (!test.input.empty() && !test.input.ends_with('\n')) added.exact_input = test.input;
  added.exit_code = 0;
  added.points = std::clamp(test.points.value_or(0), 0.0, 1e6);
  if (test.minutes > 0.0)
    added.conditions.limits.time = static_cast<Milliseconds>(std::clamp(*test.minutes, 0.001, 60.0) * 60'000);
  else
    import.lose(fmt::format("A test with no timeout gets {} here, where Classroom gives it minutes.",
                            duration_text(Limits{}.time)));
  added.comparison.ignore.carriage_returns = test.forgives_crlf;
  if (!commands.take(test.command, import)) return;
  const std::string output =
      test.forgives_crlf ? replace_all(test.output.value_or(""), "\r\n", "\n") : test.output.value_or("");
  if (test.comparison == "exact") {
    added.comparison.ignore.outer_space = true;
    added.expected.output = trim(output);
  } else if (test.comparison == "regex") {
    import.expect(search_notation(as_re2(test.forgives_crlf ? output : std::string(trim(output))), ""));
  } else {
    if (test.comparison != (test.forgives_crlf ? "included" : "contains"))
      import.lose(fmt::format("Test {} has the unknown comparison {}; here its output must contain the text.",
                              in_quotes(test.name), in_quotes(test.comparison)));
    import.expect(fmt::format("{0}{1}{0}", anything, literal_notation(trim(output))));
  }
}

void add_steps(const Node& node, std::vector<Test>& tests, Import& import) {
  const Node* uses = node.find("uses");
  if (uses == nullptr) {
    if (const Node* run = node.find("run"); run != nullptr && run->kind == Node::Kind::text)
      import.lose(fmt::format("The step at line {} was left out: it runs a command.", run->key_line));
    for (const Node& item : node.items) add_steps(item, tests, import);
    return;
  }
  if (contains(uses->text, "education/autograding"))
    return import.lose("This workflow's tests are in .github/classroom/autograding.json; import that.");
  if (!contains(uses->text, "autograding-") || contains(uses->text, "grading-reporter")) return;
  const Node& with = node.require("with", "{test-name: one}");
  const auto text = [&](std::string_view key) {
    return with.find(key) == nullptr ? "" : with.find(key)->text;
  };
  if (!contains(uses->text, "autograding-io-grader")) {
    return import.lose(
        fmt::format("Step {} was left out: it runs a command or a test framework, not a dialogue.",
                    in_quotes(text("test-name"))));
  }
  import.name_unknown_keys(node, {"name", "id", "uses", "with"});
  import.name_unknown_keys(with, {"test-name", "setup-command", "command", "input", "expected-output",
                                  "comparison-method", "timeout", "max-score"});
  if (std::ranges::any_of(with.items, [](const Node& each) { return contains(each.text, "${{"); }))
    return import.lose(
        fmt::format("Step {} was left out: it has a ${{{{ }}}} expression, which only GitHub can fill in.",
                    in_quotes(text("test-name"))));
  tests.push_back({text("test-name"), text("command"), std::string(trim(text("input"))),
                   text("expected-output"),
                   text("comparison-method").empty() ? "exact" : text("comparison-method"),
                   parse_number<double>(text("timeout")), parse_number<double>(text("max-score")), false});
}

std::vector<Test> tests_in_json(const std::string& path, const std::string& text, Import& import) {
  nlohmann::json root;
  try {
    root = nlohmann::json::parse(text, [&](int depth, auto, auto&) {
      if (depth > 32) fail("{}:1: nested too deeply; keep to 32 levels", path);
      return true;
    });
  } catch (const nlohmann::json::parse_error& error) {
    fail("{}:{}: not valid JSON; check the commas, quotes and brackets near here", path,
         line_number(text, error.byte - 1));
  }
  if (!root.is_object() || !root["tests"].is_array())
    fail("{}:1: there is no \"tests\" list; give Classroom's autograding.json", path);
  std::vector<Test> tests;
  for (const nlohmann::json& test : root["tests"]) {
    for (const auto& item : test.items()) {
      if (!one_of(item.key(), {"name", "setup", "run", "input", "output", "comparison", "timeout", "points"}))
        import.lose(fmt::format("The key {} is unknown, and was passed over.", in_quotes(item.key())));
    }
    const auto field = [&](const char* key) -> std::string {
      if (!test.is_object() || !test.contains(key) || test[key].is_null() || test[key].is_structured())
        return "";
      return test[key].is_string() ? test[key].get<std::string>() : test[key].dump();
    };
    tests.push_back({field("name"), field("run"), field("input"),
                     field("output").empty() ? std::nullopt : std::optional(field("output")),
                     field("comparison"), parse_number<double>(field("timeout")),
                     parse_number<double>(field("points")), true});
  }
  return tests;
}

Import import_classroom(const ImportSource& source) {
  Import import{"GitHub Classroom"};
  std::vector<Test> tests;
  if (source.is_yaml())
    add_steps(parse_yaml(source.text, source.path), tests, import);
  else
    tests = tests_in_json(source.path, source.text, import);
  Commands commands;
  for (const Test& test : tests) add_test(test, commands, import);
  if (!import.cases.empty() &&
      std::ranges::all_of(import.cases, [](const Case& each) { return each.points == 0; })) {
    for (Case& each : import.cases) each.points = 1;
    import.lose("No test has points, so here each is worth 1.");
  }
  return import;
}

}  // namespace

Importer github_classroom_importer() {
  const auto recognises = [](const ImportSource& source) {
    return source.is_yaml() || extension_of(source.path) == ".json" || trim(source.text).starts_with('{');
  };
  return {"GitHub Classroom's autograding.json or workflow",
          {".github/classroom/autograding.json", ".github/workflows/classroom.yml", "autograding.json"},
          recognises,
          import_classroom};
}

}  // namespace grader
