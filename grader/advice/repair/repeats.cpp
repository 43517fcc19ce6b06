// Tweaks that make one change in several places, since a habit is seldom followed only once.

#include <map>

#include "repair/proposals.hpp"

namespace grader {
namespace {

using Swaps = std::map<std::string_view, std::string>;

bool compares_numbers(const Drafts& drafts, Span condition, std::size_t at) {
  const auto counts = [&](Span operand) {
    const Sort sort = drafts.variables.sort_of(operand);
    return !operand.empty() && (is_numeric(sort) || sort == Sort::letter);
  };
  return counts(operand_before(drafts.tree, at, condition.first)) &&
         counts(operand_from(drafts.tree, at + 1, condition.end));
}

void swap_comparisons(Drafts& drafts, const std::vector<Span>& conditions, const Swaps& swaps, int rarity) {
  std::vector<Patch> patches;
  Span first;
  for (const Span condition : conditions) {
    for (std::size_t at = condition.first; at < condition.end; ++at) {
      const auto other = swaps.find(drafts.tree.word(at));
      if (other == swaps.end() || !compares_numbers(drafts, condition, at)) continue;
      if (patches.empty()) first = condition;
      patches.push_back(drafts.replacing({at, at + 1}, other->second));
    }
  }
  if (patches.size() > 1)
    drafts.rewrite_all(drafts.tweak(Tweak::Kind::comparison, rarity, first, std::move(patches)));
}

// Ties that are left out, or let in, and tests that are all the wrong way round.
void propose_comparisons(Drafts& drafts, const std::vector<const Statement*>& statements) {
  const Swaps with_ties{{"<", "<="}, {">", ">="}};
  std::vector<Span> conditions;
  for (const Statement* each : statements) {
    if (each->kind != Statement::Kind::branch) continue;
    conditions.push_back(each->condition);
    swap_comparisons(drafts, {each->condition}, with_ties, 2);
  }
  swap_comparisons(drafts, conditions, {{"<", "<="}}, 3);
  swap_comparisons(drafts, conditions, {{">", ">="}}, 3);
  swap_comparisons(drafts, conditions, with_ties, 3);
  swap_comparisons(drafts, conditions, {{"<=", "<"}, {">=", ">"}}, 4);
  swap_comparisons(drafts, conditions, {{"<", ">"}, {">", "<"}, {"<=", ">="}, {">=", "<="}}, 4);
}

// The number of the task's example, written where a variable belongs.
void propose_variables(Drafts& drafts, const std::vector<const Statement*>& statements) {
  constexpr std::size_t most_numbers = 4;
  constexpr int most_variables = 4;
  std::map<std::string_view, std::vector<std::pair<const Statement*, std::size_t>>> uses;
  for (const Statement* each : statements) {
    for (const Site& site : drafts.sites_of(*each)) {
      for (std::size_t at = site.span.first; at < site.span.end; ++at) {
        if (parse_number<int>(drafts.tree.word(at)) > 2) uses[drafts.tree.word(at)].emplace_back(each, at);
      }
    }
  }
  std::erase_if(uses, [](const auto& each) { return each.second.size() < 2; });
  if (uses.size() > most_numbers) return;
  for (const auto& [number, places] : uses) {
    const auto [statement, first] = places.front();
    int count = 0;
    for (const Variable* variable : drafts.variables.usable_in(*statement)) {
      if (!is_numeric(variable->sort) || variable->sort == Sort::real || ++count > most_variables) continue;
      std::vector<Patch> patches;
      for (const auto& [user, at] : places) {
        if (drafts.variables.called(variable->name, at) == variable)
          patches.push_back(drafts.replacing({at, at + 1}, std::string(variable->name)));
      }
      if (patches.size() == places.size())
        drafts.rewrite_all(drafts.tweak(Tweak::Kind::number, 4, {first, first + 1}, std::move(patches)));
    }
  }
}

}  // namespace

void propose_repeats(Drafts& drafts, const std::vector<const Statement*>& statements) {
  std::map<std::optional<std::size_t>, std::vector<const Statement*>> by_function;
  for (const Statement* each : statements) by_function[each->function].push_back(each);
  for (const auto& [function, own] : by_function) {
    propose_comparisons(drafts, own);
    propose_variables(drafts, own);
  }
}

}  // namespace grader
