#pragma once

#include <map>
#include <set>

#include "explore/prompts.hpp"
#include "model/suite.hpp"

namespace grader {

// How an answer stands to what the task is known to allow.
enum class Fit {
  ordinary,
  // Of the right kind, but outside the prompt's range or unlike any example. The task includes such an answer
  // only if the reference has something special to say to it.
  daring,
  foreign,
};

// What the existing cases typed at prompts of one shape.
struct Examples {
  Strings answers;
  // Of those that are one number.
  std::vector<double> numbers;
  int decimals = 0;
  // Every example is at least the number typed just before it, as an upper limit is.
  bool follows_last = true;
  bool has_daring = false;
  std::set<std::string> ordinary_reactions;
};

// What can be learnt about a task's input from dialogues with its reference.
class Knowledge {
 public:
  // `constants` are the numbers in the reference's source, where its edges are likely to be.
  Knowledge(const std::vector<Transcript>& examples, std::vector<AnswerRule> rules,
            std::set<long long> constants);

  [[nodiscard]] const std::set<long long>& constants() const { return constants_; }

  // Learns more of how the reference reacts to ordinary answers.
  void observe(const Transcript& dialogue);

  // Words such as "(positive or negative)" are no choices where the cases type numbers.
  [[nodiscard]] Prompt prompt_at(const Transcript& dialogue, std::size_t index) const;
  // Of the same shape, or else the nearest. Null if nothing is near.
  [[nodiscard]] const Examples* examples_for(const Prompt& prompt) const;
  [[nodiscard]] const AnswerRule* rule_for(const Prompt& prompt) const;
  [[nodiscard]] Fit fit_of(const Prompt& prompt, const std::string& answer,
                           const std::string& last_answer) const;
  // Whether the dialogue ends properly, and has only input that the task includes.
  [[nodiscard]] bool admits(const Transcript& dialogue) const;
  // Whether this task's dialogues end with their input: every example does, or there is none and no prompt.
  [[nodiscard]] bool may_end_input(const Transcript& dialogue) const;

 private:
  std::map<std::string, Examples> shapes_;
  std::vector<AnswerRule> rules_;
  std::set<long long> constants_;
  std::set<int> exit_codes_{0};
  std::optional<bool> ends_with_input_;  // nothing without examples
  // Unless a case expects it, "nan" or "inf" means that the reference was given what it was not written for.
  bool may_show_no_number_ = false;
  // Unless a case expects one, a number too large for an int would fail a program for its choice of type.
  bool may_show_huge_number_ = false;
};

// "nan" or "inf", and a number too large for an int.
bool shows_no_number(const Transcript& dialogue);
bool shows_huge_number(const Transcript& dialogue);

inline std::string answer_before(const Transcript& dialogue, std::size_t index) {
  return index == 0 ? "" : dialogue.typed[index - 1].text;
}

}  // namespace grader
