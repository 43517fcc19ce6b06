#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

// <cmath> and <math.h> are one header.
std::string canonical_header(std::string name) {
  std::erase_if(name, [](char c) { return c == '<' || c == '>' || c == '"'; });
  const bool from_c =
      one_of(name, {"cassert", "cctype", "cerrno", "cfloat", "climits", "cmath", "csignal", "cstdarg",
                    "cstddef", "cstdint", "cstdio", "cstdlib", "cstring", "ctime"});
  return from_c ? name.substr(1) + ".h" : lower(name);
}

// "java.util" is any class in it, and "Arrays" that class in any package.
std::vector<Usage> imports_of(const Code& code, const std::string& name) {
  std::vector<Usage> imports = code.built.facts.imports;
  std::erase_if(imports, [&](const Usage& each) {
    return each.name != name && !each.name.starts_with(name + ".") && !each.name.ends_with("." + name);
  });
  return imports;
}

// GCC has one header that is all the standard ones.
bool brings(const std::string& included, const std::string& header) {
  const std::string wanted = canonical_header(header);
  const bool is_standard =
      !contains(wanted, ".") || canonical_header("c" + without_extension(wanted)) == wanted;
  return canonical_header(included) == wanted ||
         (is_standard && one_of(included, {"bits/stdc++.h", "bits/extc++.h"}));
}

bool is_included(const Code& code, const std::string& header) {
  return !imports_of(code, header).empty() ||
         std::ranges::any_of(code.built.facts.includes,
                             [&](const std::string& each) { return brings(each, header); });
}

Finding check_forbidden_includes(const Rule& rule, const Code& code) {
  for (const std::string& header : rule.subjects) {
    if (const auto import = code.first_charged(imports_of(code, header)))
      return broken(import->place, fmt::format("Using {} is not allowed in this task.", header));
    if (!is_included(code, header)) continue;
    const auto place = code.find_token([&](const Token& token) {
      return token.kind == Token::Kind::header && brings(header_name(token), header);
    });
    if (!place && !(code.suite.provided_files.empty() && code.suite.starter_files.empty())) continue;
    return broken(place.value_or(code.top()),
                  fmt::format("Including {} is not allowed in this task{}.", header,
                              std::ranges::count(code.built.facts.includes, canonical_header(header),
                                                 canonical_header) > 0
                                  ? ""
                                  : ", and <bits/stdc++.h> includes it"));
  }
  return {};
}

Finding check_required_includes(const Rule& rule, const Code& code) {
  for (const std::string& header : rule.subjects) {
    if (!is_included(code, header))
      return broken(code.top(), fmt::format("This task asks you to include {}.", header));
  }
  return {};
}

}  // namespace

RuleKind forbid_include_rule() {
  return {.name = "forbid-include",
          .about = "The student's own files include none of these headers.",
          .options = {"names"},
          .facts = {Fact::includes},
          .check = check_forbidden_includes};
}

RuleKind require_include_rule() {
  return {.name = "require-include",
          .about = "The student's own files include each of these headers.",
          .options = {"names"},
          .facts = {Fact::includes},
          .check = check_required_includes};
}

}  // namespace grader
