#pragma once

#include "dialogue/comparison.hpp"
#include "dialogue/conditions.hpp"
#include "dialogue/transcript.hpp"
#include "suite/language.hpp"

namespace grader {

inline constexpr int suite_format = 1;

struct Case {
  enum class Form { transcript, literal, from_reference };

  std::string name;
  Form form = Form::from_reference;
  Strings input;
  // Empty for the form from_reference until the reference has been run.
  Expectation expected;
  std::optional<int> exit_code;
  FileSet expected_files;
  Conditions conditions;
  Comparison comparison;
  double points = 1;
  std::string hint;
  bool hidden = false;

  fs::path file;
  int line = 0;

  [[nodiscard]] auto fields() const {
    return std::tie(name, form, input, expected, exit_code, expected_files, conditions, comparison, points,
                    hint, hidden);
  }
};

struct Rule {
  std::string name;
  double deduction = 0;
  // The headers or functions that it is about.
  Strings subjects;
  // For `comments`: how many there must be.
  std::size_t least = 0;

  [[nodiscard]] auto fields() const { return std::tie(name, deduction, subjects, least); }
};

// What `generate` and `hunt` may answer at prompts that match a regex.
struct AnswerRule {
  std::string prompt;
  Strings choices;
  std::optional<std::pair<long long, long long>> range;
};

struct Suite {
  std::string name;
  // As the user named it, for commands that we suggest.
  std::string given_as;
  fs::path location;
  std::vector<fs::path> files;  // the one with the settings first
  std::vector<fs::path> reference;
  std::vector<fs::path> starter;
  std::string submission;
  Languages languages;
  Strings accepted_languages;  // empty for all
  bool adapt = true;
  double cosmetic_credit = 0;
  std::vector<Rule> rules;
  std::vector<AnswerRule> answers;
  // What a new case inherits.
  Case defaults;
  std::vector<Case> cases;

  // All that marks depend on.
  [[nodiscard]] auto fields() const {
    return std::tie(name, submission, languages, accepted_languages, adapt, cosmetic_credit, rules, cases);
  }
};

bool holds_a_suite(const fs::path& folder);
// Takes a folder, a YAML file, or the name of a bundled suite.
Suite load_suite(const std::string& given);
// For the commands that add the first case.
Suite load_suite_even_if_empty(const std::string& given);
Suite read_suite(const std::vector<Node>& documents, const fs::path& location);

// Keeps the cases that match any of the globs, or all if there is no glob.
void select_cases(Suite& suite, const Strings& globs);

}  // namespace grader
