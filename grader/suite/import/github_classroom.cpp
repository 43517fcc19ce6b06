#include <fmt/format.h>
#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "suite/document.hpp"
#include "suite/import/import.hpp"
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
std::string as_re2(std::string regex) {
  static const RE2 code_point(R"(\\u([0-9a-fA-F]{4}))");
  RE2::GlobalReplace(&regex, code_point, R"(\\x{\1})");
  if (regex.starts_with('^')) regex.insert(1, "\\s*");
  if (regex.ends_with('$') && !regex.ends_with("\\$")) regex.insert(regex.size() - 1, "\\s*");
  return replace_all(regex, "[^]", "(?s:.)");
}

void add_test(const Test& test, Import& import) {
  if (!test.output && test.input.empty())
    return import.lose(
        fmt::format("Test {} was left out: it only checks that a command succeeds.", in_quotes(test.name)));
  Case& added = import.add(test.name, lines_of(test.input));
  added.exit_code = 0;
  added.points = std::max(0.0, test.points.value_or(1));
  if (test.minutes)
    added.conditions.limits.time = static_cast<Milliseconds>(std::clamp(*test.minutes, 0.001, 60.0) * 60'000);
  added.comparison.ignore.carriage_returns = test.forgives_crlf;
  if (!import.take_arguments(test.command)) return;
  const std::string output =
      test.forgives_crlf ? replace_all(test.output.value_or(""), "\r\n", "\n") : test.output.value_or("");
  if (test.comparison == "exact") {
    added.comparison.ignore.outer_space = true;
    added.expected.output = trim(output);
  } else if (test.comparison == "regex") {
    import.expect(search_notation(as_re2(test.forgives_crlf ? output : std::string(trim(output))), ""));
  } else {
    import.expect(fmt::format("{0}{1}{0}", anything, literal_notation(trim(output))));
  }
}

void add_steps(const Node& node, Import& import) {
  const Node* uses = node.find("uses");
  if (uses == nullptr) {
    for (const Node& item : node.items) add_steps(item, import);
    return;
  }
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
  add_test({text("test-name"), text("command"), std::string(trim(text("input"))), text("expected-output"),
            text("comparison-method").empty() ? "exact" : text("comparison-method"),
            parse_number<double>(text("timeout")), parse_number<double>(text("max-score")), false},
           import);
}

Import import_autograding_json(const std::string& path, const std::string& text) {
  Import import{"GitHub Classroom", {}, {}};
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
  for (const nlohmann::json& test : root["tests"]) {
    const auto field = [&](const char* key) -> std::string {
      if (!test.is_object() || !test.contains(key) || test[key].is_null() || test[key].is_structured())
        return "";
      return test[key].is_string() ? test[key].get<std::string>() : test[key].dump();
    };
    add_test({field("name"), field("run"), field("input"),
              field("output").empty() ? std::nullopt : std::optional(field("output")), field("comparison"),
              parse_number<double>(field("timeout")), parse_number<double>(field("points")), true},
             import);
  }
  return import;
}

Import import_classroom(const ImportSource& source) {
  if (!source.is_yaml()) return import_autograding_json(source.path, source.text);
  Import import{"GitHub Classroom", {}, {}};
  add_steps(parse_yaml(source.text, source.path), import);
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
