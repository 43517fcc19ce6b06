#pragma once

#include <functional>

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
};

inline Finding broken(Place place, std::string message) {
  return {false, std::move(place), std::move(message)};
}
inline Finding not_checked(const std::string& reason) {
  return {std::nullopt, {}, "Not checked: " + reason + "."};
}

// The program as it was built: files that were left out are not in it.
struct Code {
  const Suite& suite;
  const Submission& submission;
  const Built& built;

  [[nodiscard]] Tokens tokens(const std::string& file) const {
    return tokenize(submission.text_of(file), submission.language.syntax);
  }
  [[nodiscard]] Place top() const { return {submission.main(), 1}; }
  [[nodiscard]] std::optional<Place> find_token(const std::function<bool(const Token&)>& wanted) const;
};

std::optional<Usage> earliest(const std::vector<Usage>& usages);

struct RuleKind {
  std::string name;
  std::string about;
  // The keys that it takes besides `deduct`. If `names` is one, it must be given.
  Strings options;
  bool needs_submission_name = false;
  // A rule with any facts needs a build too.
  bool needs_build = false;
  std::vector<Fact> facts;
  Finding (*check)(const Rule&, const Code&) = nullptr;
};

}  // namespace grader
