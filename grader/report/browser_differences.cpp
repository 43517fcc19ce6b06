#include "report/browser_differences.hpp"

#include <fmt/format.h>

#include "report/browser_doubts.hpp"
#include "rules/rules.hpp"

namespace grader {

bool runs_in_a_browser(const Language& language) { return one_of(language.name, {"c", "c++", "python"}); }

bool is_checked_in_a_browser(const Rule& rule, const Language& language) {
  const RuleKind& kind = *rule_kind(rule.name);
  return !language.is_linked() ||
         (facts_for({rule}).kinds.empty() && !kind.needs_build && !kind.needs_memory_checks);
}

Strings differences_in_a_browser(const Suite& suite) {
  Strings sentences;
  Strings absent;
  Strings unchecked;
  bool takes_c = false;
  for (const Language& language : suite.languages) {
    if (!suite.accepts(language.name)) continue;
    if (!runs_in_a_browser(language)) {
      absent.push_back(capitalised(language.name));
      continue;
    }
    if (const std::string doubt = doubt_about_settings(language); !doubt.empty()) sentences.push_back(doubt);
    takes_c = takes_c || language.is_linked();
    for (const Rule& rule : suite.rules) {
      if (!is_checked_in_a_browser(rule, language) && !has(unchecked, rule.name))
        unchecked.push_back(rule.name);
    }
  }
  for (const Group& group : suite.groups) {
    if (group.student_files) sentences.push_back(doubt_about_a_mixed_group(group.name));
  }
  if (!absent.empty())
    sentences.push_back(fmt::format("Programs in {} cannot be checked here.", join(absent, " or ")));
  if (!unchecked.empty())
    sentences.push_back(
        fmt::format("These rules are not checked here for C and C++, though they still count: {}.",
                    join(unchecked, ", ")));
  if (takes_c)
    sentences.emplace_back(
        "C and C++ are built by Clang, with GCC's library. A case is not checked here if it reads an unset "
        "variable, goes outside an array, or recurses thousands of calls deep.");
  if (suite.accepts("python"))
    sentences.emplace_back(
        "Python here has only its standard library. A set of tuples may come out in another order.");
  append(sentences, Strings{"A case that starts a thread or another program is not checked here.",
                            "Changes to a program are not tried, so no fix is suggested."});
  return sentences;
}

}  // namespace grader
