#include <fmt/format.h>
#include <re2/re2.h>

#include <map>

#include "rules/author_details.hpp"
#include "rules/prose.hpp"
#include "rules/rule.hpp"
#include "source/compose.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

Finding check_header_patterns(const Rule& rule, const Place& top, const std::string& comments) {
  Strings missing;
  for (const auto& [label, pattern] : rule.patterns) {
    if (!RE2::PartialMatch(comments, regex_for(pattern))) missing.push_back(label);
  }
  if (missing.empty()) return {};
  return broken(top, fmt::format("Add your {} in a comment at the top of the file.", join(missing, " and ")));
}

Finding check_header_of(const Rule& rule, const Code& code, const Place& top) {
  const std::string comments = comments_at_top(code.tokens(top.file));
  if (!rule.patterns.empty()) return check_header_patterns(rule, top, comments);
  const Strings missing = missing_from_header(comments, rule.task_words);
  if (missing.empty()) return {};
  const std::string list =
      missing.size() == 3 ? "name, student ID and e-mail address" : join(missing, " and ");
  const std::map<std::string, std::string> labels{
      {"name", "Name"}, {"student ID", "Student ID"}, {"e-mail address", "E-mail"}};
  return broken(top,
                fmt::format("Add your {} in a comment at the top of the file, after a label such as \"{}:\".",
                            list, labels.at(missing.front())));
}

// Each file that was asked for needs one; or if only one was, the main file.
Finding check_header(const Rule& rule, const Code& code) {
  Strings files;
  for (const std::string& asked : code.suite.submission.size() > 1 ? code.suite.submission : Strings{}) {
    if (const auto own = handed_in_as(code.submission, code.suite.submission, asked)) files.push_back(*own);
  }
  if (files.empty()) files = {code.submission.main()};
  for (const std::string& file : files) {
    if (Finding finding = check_header_of(rule, code, {file, 1}); !finding.passed.value_or(false))
      return finding;
  }
  if (std::ranges::all_of(code.built.units, [&](const std::string& unit) { return has(files, unit); }))
    return {};
  return {.message = fmt::format("Only {} had to have one.", join(files, ", "))};
}

}  // namespace

RuleKind header_rule() {
  return {.name = "header",
          .about = "Comments before the code say who wrote it.",
          .options = {"patterns", "task-words"},
          .check = check_header};
}

}  // namespace grader
