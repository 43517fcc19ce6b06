#pragma once

#include <functional>
#include <set>

#include "model/evidence.hpp"

#include "model/built.hpp"
#include "model/submission.hpp"
#include "model/suite.hpp"
#include "source/tokens.hpp"

namespace grader {

// What a rule is written against.

struct Finding {
  // Nothing when it could not be checked.
  std::optional<bool> passed = true;
  Place place;
  std::string message;
  // False for a rule that means nothing for this kind of submission.
  bool applies = true;
};

inline Finding broken(Place place, std::string message) {
  return {false, std::move(place), std::move(message)};
}
inline Finding not_checked(const std::string& reason) {
  return {std::nullopt, {}, "Not checked: " + reason + "."};
}

inline Finding does_not_apply(const std::string& reason) {
  return {std::nullopt, {}, not_checked(reason).message, false};
}

// "in this task", or "in gcd or lcm".
inline std::string where_it_holds(const Rule& rule) {
  return "in " + (rule.within.empty() ? "this task" : join(rule.within, " or "));
}

// The student's part of the program as it was built: files that were left out are not in it.
class Code {
 public:
  Code(const Rule& rule, const Suite& its_suite, const Evidence& all_seen, const Submission& handed_in);

  const Suite& suite;
  const Evidence& evidence;
  const Submission& submission;
  const Built& built;

  [[nodiscard]] Tokens tokens(const std::string& file) const {
    return tokenize(submission.text_of(file), submission.language.syntax);
  }
  [[nodiscard]] Place top() const { return {submission.main(), 1}; }
  [[nodiscard]] bool is_from_starter(const Place& place) const;
  // Whether it is in the functions that the rule is confined to, or those that they use.
  [[nodiscard]] bool is_in_scope(const Place& place) const;

  // These give only what the rule may charge for.
  [[nodiscard]] std::optional<Place> find_token(const std::function<bool(const Token&)>& wanted) const;
  [[nodiscard]] std::optional<Usage> first_charged(std::vector<Usage> usages) const;

  // "move" is any function of that name, and "Board::move" or "Board.move" only that class's.
  [[nodiscard]] std::vector<std::size_t> functions_called(const std::string& name) const;
  // Those, and all that they lead to along these edges.
  [[nodiscard]] std::vector<std::size_t> reached_from(std::vector<std::size_t> starts,
                                                      std::vector<std::size_t> Function::*edges) const;

 private:
  std::optional<std::vector<std::size_t>> scope_;
  mutable std::map<std::string, std::set<int>> starter_lines_;
};

struct RuleKind {
  std::string name;
  std::string about;
  // The keys that it takes besides `deduct`. If `names` or `signatures` is one, it must be given.
  Strings options;
  bool needs_submission_name = false;
  // A rule with any facts needs a build too.
  bool needs_build = false;
  std::vector<Fact> facts;
  // Each case is run again under the memory checker.
  bool needs_memory_checks = false;
  Finding (*check)(const Rule&, const Code&) = nullptr;

  [[nodiscard]] bool needs_subjects() const { return has(options, "names") || has(options, "signatures"); }
};

}  // namespace grader
