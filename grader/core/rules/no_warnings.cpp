#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

Finding check_warnings(const Rule& rule, const Code& code) {
  std::vector<Diagnostic> warnings = code.built.diagnostics;
  const bool is_all_their_own =
      code.suite.provided_files.empty() && !code.evidence.inspection && rule.within.empty();
  std::erase_if(warnings, [&](const Diagnostic& each) {
    return each.is_error() || (each.place ? !code.first_charged({{*each.place}}) : !is_all_their_own);
  });
  if (warnings.empty()) return {};
  std::stable_partition(warnings.begin(), warnings.end(),
                        [](const Diagnostic& each) { return each.place.has_value(); });
  const Diagnostic& first = warnings.front();
  return broken(first.place.value_or(code.top()),
                fmt::format("The compiler gives {}{}: {}{}", plural(warnings.size(), "warning"),
                            warnings.size() > 1 ? ", the first" : "", first.text,
                            first.option.empty() ? "" : " [" + first.option + "]"));
}

}  // namespace

RuleKind no_warnings_rule() {
  return {.name = "no-warnings",
          .about = "The compiler gives no warning.",
          .options = {"in"},
          .needs_build = true,
          .check = check_warnings};
}

}  // namespace grader
