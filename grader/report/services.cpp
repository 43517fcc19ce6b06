#include "report/services.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "report/json.hpp"
#include "report/wording.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

// A case, a rule or a failed build, as the services see them all: a named check.
struct Check {
  enum class State { passed, failed, skipped };

  std::string group;
  std::string name;
  State state = State::passed;
  std::string kind;
  std::string message;
  std::string details;
  std::optional<SourceLine> source;
};

std::string build_messages(const Result& result) { return join(first_messages(result.build_log, 30), "\n"); }

std::vector<Check> checks_of(const Result& result) {
  using enum Check::State;
  std::vector<Check> checks;
  if (!result.built)
    checks.push_back({"build", "build", failed, "build-error", "The program does not build.",
                      build_messages(result), result.build_error});
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    const CaseResult& each = result.cases[i];
    const auto state = each.passed() ? passed : each.judgement.verdict == Verdict::not_run ? skipped : failed;
    checks.push_back({"cases", each.wanted.name, state, std::string(name_of(each.judgement.verdict)),
                      summary_of(each), state == failed ? case_details(result, i) : "", each.source});
  }
  for (const RuleResult& rule : result.rules) {
    Check check{"rules",       "rule " + rule.name, !rule.passed ? skipped : *rule.passed ? passed : failed,
                "broken-rule", rule.message,        "",
                std::nullopt};
    if (rule.is_broken()) {
      check.source = SourceLine{rule.file, rule.line, ""};
      check.details = fmt::format("{}:{}: {}\n", rule.file, rule.line, rule.message);
    }
    checks.push_back(std::move(check));
  }
  return checks;
}

std::string annotation(const std::string& title, const std::string& message, const SourceLine* source) {
  // The runner also obeys "##[" anywhere in a line.
  const auto escape = [](const std::string& text) {
    return replace_all(replace_all(replace_all(visible_lines(text), "%", "%25"), "\n", "%0A"), "##[", "## [");
  };
  const auto property = [&](const std::string& text) {
    return replace_all(replace_all(escape(text), ":", "%3A"), ",", "%2C");
  };
  std::string place;
  if (source != nullptr) {
    const fs::path path = source->file;
    const bool below_here = path.is_absolute() && is_within(path, fs::current_path());
    place =
        fmt::format("file={},line={},",
                    property(below_here ? path.lexically_relative(fs::current_path()) : path), source->line);
  }
  return fmt::format("::error {}title={}::{}\n", place, property(title), escape(shorten(message, 3000)));
}

}  // namespace

std::string junit_report(const Result& result) {
  const auto checks = checks_of(result);
  pugi::xml_document document;
  auto suites = document.append_child("testsuites");
  auto suite = suites.append_child("testsuite");
  for (auto node : {suites, suite}) {
    node.append_attribute("name") = visible(result.suite).c_str();
    node.append_attribute("tests") = checks.size();
    node.append_attribute("failures") = std::ranges::count(checks, Check::State::failed, &Check::state);
    node.append_attribute("errors") = 0;
    node.append_attribute("skipped") = std::ranges::count(checks, Check::State::skipped, &Check::state);
  }
  for (const Check& check : checks) {
    auto node = suite.append_child("testcase");
    node.append_attribute("classname") = visible(result.suite + "." + check.group).c_str();
    node.append_attribute("name") = visible(check.name).c_str();
    if (check.source) {
      node.append_attribute("file") = visible(check.source->file).c_str();
      node.append_attribute("line") = check.source->line;
    }
    if (check.state == Check::State::passed) continue;
    auto outcome = node.append_child(check.state == Check::State::failed ? "failure" : "skipped");
    outcome.append_attribute("message") = visible(check.message).c_str();
    if (check.state == Check::State::skipped) continue;
    outcome.append_attribute("type") = check.kind.c_str();
    outcome.text() = visible_lines(check.details).c_str();
  }
  auto declaration = document.prepend_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

std::string tap_report(const Result& result) {
  const auto escape = [](const std::string& text) {
    return replace_all(replace_all(visible(text), "\\", "\\\\"), "#", "\\#");
  };
  const auto checks = checks_of(result);
  std::string text = fmt::format("TAP version 13\n1..{}\n", checks.size());
  std::size_t number = 0;
  for (const Check& check : checks) {
    text += fmt::format("{}ok {} - {}", check.state == Check::State::failed ? "not " : "", ++number,
                        escape(check.name));
    text += check.state == Check::State::skipped ? " # SKIP " + escape(check.message) + "\n" : "\n";
    for (const std::string& line : lines_of(check.details)) text += "# " + visible(line) + "\n";
  }
  return text;
}

std::string github_report(const Result& result, const TextStyle& style, const std::string& token) {
  std::string text = fmt::format("::stop-commands::{0}\n{1}::{0}::\n", token, text_report(result, style));
  if (!result.built)
    text += annotation("The program does not build", build_messages(result),
                       result.build_error ? &*result.build_error : nullptr);
  for (const Mistake& mistake : result.mistakes) {
    text += annotation(fmt::format("{} ({})", mistake.fault.title, reach_of(mistake, result)),
                       mistake_details(result, mistake, {}), line_to_mend(mistake));
  }
  for (const Check& check : checks_of(result)) {
    if (check.group == "rules" && check.source) text += annotation(check.name, check.message, &*check.source);
  }
  return text;
}

std::string github_summary(const Result& result) {
  const std::string report = text_report(result, {});
  std::string fence = "```";
  while (contains(report, fence)) fence += '`';
  return fmt::format("### {}: {}\n\n{}text\n{}{}\n", result.is_perfect() ? "Passed" : "Failed",
                     headline(result), fence, report, fence);
}

std::string gradescope_report(const Result& result) {
  // Gradescope hides the total while a test is hidden, so the summary must not give it away.
  const bool any_hidden =
      std::ranges::any_of(result.cases, [](const CaseResult& each) { return each.wanted.hidden; });
  Json tests = Json::array();
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    const CaseResult& each = result.cases[i];
    tests.push_back({{"name", json_text(each.wanted.name)},
                     {"score", json_number(each.score)},
                     {"max_score", json_number(each.wanted.points)},
                     {"status", each.passed() ? "passed" : "failed"},
                     {"visibility", each.wanted.hidden ? "after_published" : "visible"},
                     {"output", json_text(each.passed() ? "" : case_details(result, i))}});
  }
  for (const RuleResult& rule : result.rules) {
    if (!rule.passed) continue;
    tests.push_back(
        {{"name", "rule " + rule.name},
         {"score", json_number(-rule.deduction)},
         {"max_score", 0},
         {"status", *rule.passed ? "passed" : "failed"},
         {"visibility", "visible"},
         {"output", json_text(rule.is_broken() ? fmt::format("Line {}: {}", rule.line, rule.message) : "")}});
  }
  std::string output = text_report(result, {});
  if (any_hidden && result.built) {
    Strings lines = lines_of(output.substr(output.find('\n') + 1));
    std::erase_if(lines,
                  [](const std::string& line) { return line.ends_with("hidden cases show no details."); });
    output = "Some cases are hidden until the grades are published.\n" + join(lines, "\n");
  }
  return dump({{"score", json_number(result.score)},
               {"output", json_text(output)},
               {"output_format", "text"},
               {"test_output_format", "text"},
               {"test_name_format", "text"},
               {"stdout_visibility", "hidden"},
               {"tests", tests}});
}

}  // namespace grader
