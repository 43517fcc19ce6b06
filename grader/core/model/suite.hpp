#pragma once

#include <map>
#include <utility>

#include "model/comparison.hpp"
#include "model/conditions.hpp"
#include "model/language.hpp"
#include "model/rubric.hpp"
#include "model/target.hpp"
#include "model/test_set.hpp"
#include "model/tool.hpp"
#include "model/transcript.hpp"

namespace grader {

// What an instructor asks for. suite/tables.hpp says how each member is written in YAML.

inline constexpr int suite_format = 1;
// As an exit code: any but 0.
inline constexpr int any_failing_status = -1;

struct Case {
  enum class Form { transcript, literal, from_reference, any_output, played, texts };
  // Whether the program is to be waiting for a line when the case is over.
  enum class Ends { by_itself, waiting, either };

  std::string name;
  Form form = Form::from_reference;
  Strings input;
  // Empty for the form from_reference until the reference has been run.
  Expectation expected;
  std::optional<int> exit_code;
  // An uncaught exception is no crash here.
  bool may_raise = false;
  // The program may exit before the snippet's end.
  bool may_exit = false;
  FileSet expected_files;
  Conditions conditions;
  Comparison comparison;
  double points = 1;
  std::string hint;
  bool hidden = false;
  // The bytes that `input` was cut from, if nothing may be added to them.
  std::optional<std::string> exact_input;
  std::optional<Snippet> snippet;
  // For one of a course's own tests, the index of its set in the suite.
  std::optional<std::size_t> test_set;
  // A literal, as in value.hpp.
  std::optional<std::string> returns;
  // The type of the exception that the snippet must end with.
  std::string raises;
  bool sees_private = false;
  // What a new call may pass, by the name of the parameter.
  std::map<std::string, std::pair<double, double>> ranges;
  std::string group;
  // Scales its points to its share of its group's.
  double weight = 1;
  // And then to the rubric's total.
  double scale = 1;
  Meanings meanings;
  Ends ends = Ends::by_itself;
  // For the form `played`: the player's paths, what those hold, the one that it starts in, and JSON for it.
  Strings player;
  FileSet player_files;
  std::string player_main;
  std::string with = "{}";
  // Where it is written.
  std::string file;
  int line = 0;
  // For the form `texts`: what must be printed. `expected` has them one to a line, only to be shown.
  Strings texts;
  // The file that `expected` was read from, if any.
  std::string output_file;
  // What the instructor gets to see of the files that it writes.
  Strings kept_files;

  // It has so much input or output that it is typed all at once, and its order is not judged.
  [[nodiscard]] bool is_bulk() const;
  [[nodiscard]] double worth() const { return points * weight * scale; }
  [[nodiscard]] bool is_played() const { return form == Form::played; }
  // Its output cannot be compared with `expected` from start to end.
  [[nodiscard]] bool is_loose() const {
    const Ignore& ignore = comparison.ignore;
    return !is_played() && (form == Form::texts || ignore.prompts || ignore.line_order || ignore.output);
  }
  [[nodiscard]] bool accepts_status_of(const Transcript& run) const {
    if (exit_code == any_failing_status) return run.exited() && !run.exited_with(0);
    return !exit_code || run.exited_with(*exit_code);
  }
  [[nodiscard]] bool is_call() const { return snippet && snippet->kind == Snippet::Kind::call; }

  FIELDS(Case, name, form, input, expected, exit_code, may_raise, may_exit, expected_files, conditions,
         comparison, points, hint, hidden, exact_input, snippet, returns, raises, sees_private, ranges, group,
         weight, scale, meanings, ends, player, player_files, player_main, with, file, line, test_set, texts,
         output_file, kept_files);
};

struct Group {
  std::string name;
  // Without these, its cases are worth their own.
  std::optional<double> points;
  // It scores only if every case of these passed.
  Strings needs;
  // And every case of its own.
  bool all_or_nothing = false;
  std::optional<Strings> student_files;
  Constants constants;
  // What a new case of it inherits.
  Case defaults;
  std::string file;
  int line = 0;

  FIELDS(Group, name, points, needs, all_or_nothing, student_files, constants, defaults, file, line);
};

struct Rule {
  std::string name;
  double deduction = 0;
  // The headers, functions or signatures that it is about.
  Strings subjects;
  // How many there must be.
  std::size_t least = 2;
  // Words of the task, which are nobody's name.
  Strings task_words;
  // What must be found, by what it is called.
  std::map<std::string, std::string> patterns;

  std::size_t most = 40;
  // The functions that it is confined to, with those that they use.
  Strings within;
  std::string file;
  int line = 0;
  // Memory that is not lost must be freed too.
  bool counts_reachable = false;

  FIELDS(Rule, name, deduction, subjects, least, task_words, patterns, most, within, file, line,
         counts_reachable);
};

// What `generate` and `hunt` may answer at prompts that match a regex.
struct AnswerRule {
  std::string prompt;
  Strings choices;
  std::optional<std::pair<long long, long long>> range;

  FIELDS(AnswerRule, prompt, choices, range);
};

// How much a student is told of where a mistake is.
enum class Help { none, line, fix };
enum class UnsetMemory { junk, zero };

struct Suite {
  std::string name;
  // As the user named it, for commands that we suggest.
  std::string given_as;
  std::string location;
  Strings files;  // the one with the settings first
  Strings reference;
  Strings starter;
  Strings provided;
  // What those two hold, under the names that students have.
  FileSet starter_files;
  FileSet provided_files;
  Strings submission;
  // Those that snippets call and the submission must define itself, as "gcd(int, int)".
  Strings functions;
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

  std::vector<Group> groups;
  Rubric rubric;
  Help help = Help::line;
  UnsetMemory unset_memory = UnsetMemory::junk;
  Requirements requirements;
  // Some of its cases were left out, as by --case.
  bool is_in_part = false;

  std::vector<TestSet> test_sets;
  Strings libraries;
  // Their names in the project, and the path of each of their files by its name there.
  Strings library_names;
  std::map<std::string, std::string> library_files;
  // Patterns for a student's files that are never built.
  Strings excluded;

  [[nodiscard]] double max_score() const;

  [[nodiscard]] std::string first_asked() const { return submission.empty() ? "" : submission.front(); }
  [[nodiscard]] bool accepts(const std::string& language) const {
    return accepted_languages.empty() || has(accepted_languages, language);
  }
  [[nodiscard]] const Group* group_called(const std::string& wanted) const;
  [[nodiscard]] Target target_of(const Case& wanted) const;
  // The reference supplies some of the files that it runs.
  [[nodiscard]] bool is_mixed(const Case& wanted) const {
    return target_of(wanted).student_files.has_value();
  }
  [[nodiscard]] bool has_mixed_builds() const {
    return std::ranges::any_of(cases, [&](const Case& each) { return is_mixed(each); });
  }
  [[nodiscard]] bool has_hidden_cases() const { return std::ranges::any_of(cases, &Case::hidden); }
  [[nodiscard]] bool has_listed_its_tests() const {
    return std::ranges::all_of(test_sets, [](const TestSet& set) { return set.listed.has_value(); });
  }
  [[nodiscard]] bool marks_students_tests(const Case& wanted) const {
    return wanted.test_set && test_sets.at(*wanted.test_set).is_students();
  }
  // Every case runs the submission as it was handed in.
  [[nodiscard]] bool runs_only_the_program() const;

  FIELDS(Suite, name, given_as, location, files, reference, starter, provided, starter_files, provided_files,
         submission, functions, languages, accepted_languages, adapt, encoding, cosmetic_credit, rules,
         answers, defaults, cases, groups, rubric, help, unset_memory, requirements, is_in_part, test_sets,
         libraries, library_names, library_files, excluded);
};

// For a command that we suggest.
std::string asked_files_for_shell(const Suite& suite);

// The same suite wherever it is kept, and however its files are laid out.
Suite without_whereabouts(Suite suite);

// Less all that only turns verdicts into points.
Suite without_prices(Suite suite);

}  // namespace grader
