#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

using Describe = std::string_view (*)(Misuse::Kind);

std::string_view as_a_leak(Misuse::Kind kind) {
  return kind == Misuse::Kind::leak ? "Memory that is allocated here is never freed" : "";
}

std::string_view as_unfreed(Misuse::Kind kind) {
  return kind == Misuse::Kind::still_reachable
             ? "Memory that is allocated here has not been freed when the program ends"
             : as_a_leak(kind);
}

std::string_view as_a_memory_error(Misuse::Kind kind) {
  using enum Misuse::Kind;
  switch (kind) {
    case bad_index:
    case past_the_end:
    case before_the_start: return "This reads or writes outside an array";
    case container_index:
    case empty_container: return "This uses an element that a vector or string does not have";
    case null_pointer:
    case wild_pointer: return "This follows a pointer that points at nothing";
    case after_free: return "This uses memory after it was freed";
    case after_scope: return "This uses a local variable after its function or block has ended";
    case double_free: return "This frees the same memory a second time";
    case bad_free: return "This frees memory that did not come from new or malloc";
    case wrong_free:
      return "This frees memory the wrong way: new[] needs delete[], new needs delete, and malloc needs free";
    default: return "";
  }
}

// With none of the student's lines in it, it is theirs only if a snippet was using their functions.
Finding check_memory(const Rule& rule, const Code& code, Describe describe) {
  if (!code.submission.language.is_linked()) return does_not_apply("the memory checker is for C and C++");
  if (code.evidence.memory_checks.empty())
    return not_checked("no case could be run under the memory checker");
  std::vector<Case> cases = code.suite.cases;
  std::ranges::stable_sort(cases, {}, &Case::hidden);
  for (const Case& wanted : cases) {
    const auto check = code.evidence.memory_checks.find(wanted.name);
    const auto misuse = check == code.evidence.memory_checks.end() ? std::nullopt : check->second.misuse;
    if (!misuse || describe(misuse->kind).empty()) continue;
    // One call or test is only a part of a program, and another part may be the one that frees.
    const bool is_held = misuse->kind == Misuse::Kind::still_reachable;
    if (is_held && (wanted.is_call() || wanted.test_set)) continue;
    if (misuse->place && code.first_charged(std::vector(1, Usage{*misuse->place})))
      return broken(*misuse->place, fmt::format("{} (case {}).", describe(misuse->kind), wanted.name));
    if (!misuse->place && is_held && !misuse->detail.empty() && rule.within.empty())
      return broken(
          code.top(),
          fmt::format("Memory that {} allocated has not been freed when the program ends (case {}).",
                      misuse->detail, wanted.name));
    if (!misuse->place && !is_held && wanted.snippet && rule.within.empty())
      return broken(
          code.top(),
          fmt::format(misuse->kind == Misuse::Kind::leak
                          ? fmt::runtime("Memory that case {} hands to your functions is never freed.")
                          : fmt::runtime("Your functions leave case {} with memory that it may not use."),
                      wanted.name));
  }
  const bool was_cut_short = std::ranges::any_of(code.evidence.memory_checks, [](const auto& each) {
    return each.second.misuse && as_unfreed(each.second.misuse->kind).empty();
  });
  return was_cut_short && describe != as_a_memory_error
             ? not_checked("a memory error ended a case before its leaks could be seen")
             : Finding{};
}

}  // namespace

RuleKind no_leaks_rule() {
  return {.name = "no-leaks",
          .about = "No case loses memory that it allocated.",
          .options = {"in", "reachable"},
          .needs_memory_checks = true,
          .check = [](const Rule& rule, const Code& code) {
            return check_memory(rule, code, rule.counts_reachable ? as_unfreed : as_a_leak);
          }};
}

RuleKind no_memory_errors_rule() {
  return {.name = "no-memory-errors",
          .about = "No case uses memory that is not its own.",
          .options = {"in"},
          .needs_memory_checks = true,
          .check = [](const Rule& rule, const Code& code) {
            return check_memory(rule, code, as_a_memory_error);
          }};
}

}  // namespace grader
