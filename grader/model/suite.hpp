#pragma once

#include <map>
#include <utility>

#include "model/comparison.hpp"
#include "model/conditions.hpp"
#include "model/language.hpp"
#include "model/transcript.hpp"

namespace grader {

// What an instructor asks for. suite/tables.hpp says how each member is written in YAML.

inline constexpr int suite_format = 1;

struct Case {
  enum class Form { transcript, literal, from_reference };

  std::string name;
  Form form = Form::from_reference;
  Strings input;
  // Empty for the form from_reference until the reference has been run.
  Expectation expected;
  std::optional<int> exit_code;
  // An uncaught exception is no crash here.
  bool may_raise = false;
  FileSet expected_files;
  Conditions conditions;
  Comparison comparison;
  double points = 1;
  std::string hint;
  bool hidden = false;
  // Where it is written.
  std::string file;
  int line = 0;

  // It has so much input or output that it is typed all at once, and its order is not judged.
  [[nodiscard]] bool is_bulk() const;
  FIELDS(Case, name, form, input, expected, exit_code, may_raise, expected_files, conditions, comparison,
         points, hint, hidden, file, line);
};

struct Rule {
  std::string name;
  double deduction = 0;
  // The headers or functions that it is about.
  Strings subjects;
  // How many there must be.
  std::size_t least = 2;
  // Words of the task, which are nobody's name.
  Strings task_words;
  // What must be found, by what it is called.
  std::map<std::string, std::string> patterns;

  FIELDS(Rule, name, deduction, subjects, least, task_words, patterns);
};

// What `generate` and `hunt` may answer at prompts that match a regex.
struct AnswerRule {
  std::string prompt;
  Strings choices;
  std::optional<std::pair<long long, long long>> range;

  FIELDS(AnswerRule, prompt, choices, range);
};

struct Suite {
  std::string name;
  // As the user named it, for commands that we suggest.
  std::string given_as;
  std::string location;
  Strings files;  // the one with the settings first
  Strings reference;
  Strings starter;
  std::string submission;
  Languages languages;
  Strings accepted_languages;  // empty for all
  bool adapt = true;
  // The code page of source that is not Unicode, if the suite names one.
  std::string encoding;
  double cosmetic_credit = 0;
  std::vector<Rule> rules;
  std::vector<AnswerRule> answers;
  // What a new case inherits.
  Case defaults;
  std::vector<Case> cases;

  FIELDS(Suite, name, given_as, location, files, reference, starter, submission, languages,
         accepted_languages, adapt, encoding, cosmetic_credit, rules, answers, defaults, cases);
};

// The same suite wherever it is kept, and however its files are laid out.
Suite without_whereabouts(Suite suite);

}  // namespace grader
