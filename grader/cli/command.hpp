#pragma once

#include <map>
#include <memory>
#include <ostream>

#include "examine/examiner.hpp"

namespace grader {

inline constexpr int exit_well = 0;
inline constexpr int exit_fell_short = 1;
inline constexpr int exit_could_not = 2;

struct Option {
  std::string name;   // "jobs,j" for one with a letter
  std::string value;  // empty for a switch
  std::string help;
};

// A parsed command line, and where to write.
struct Invocation {
  std::string command;
  Strings operands;
  std::optional<Strings> after_dashes;
  std::map<std::string, Strings> options;
  std::ostream& out;
  std::ostream& errors;

  [[nodiscard]] bool has_option(const std::string& name) const { return options.contains(name); }
  [[nodiscard]] Strings all(const std::string& name) const {
    return has_option(name) ? options.at(name) : Strings{};
  }
  [[nodiscard]] std::string text(const std::string& name, const std::string& otherwise = "") const {
    return has_option(name) ? options.at(name).back() : otherwise;
  }
  [[nodiscard]] std::string required(const std::string& name) const;
  // The first choice is the default.
  [[nodiscard]] std::string choice(const std::string& name, const Strings& choices) const;
  [[nodiscard]] std::size_t number(const std::string& name, std::size_t otherwise, std::size_t least,
                                   std::size_t most) const;
};

struct Command {
  std::string name;
  std::string summary;
  Strings usage;
  std::string example;
  std::size_t least_operands;
  std::size_t most_operands;
  std::vector<Option> options;
  int (*run)(const Invocation&);
};

inline constexpr std::size_t any_number = SIZE_MAX;

// The options of every command that runs programs, after its own.
std::vector<Option> with_running_options(std::vector<Option> own);
unsigned jobs_from(const Invocation& call);

inline const Option rubric_option{"rubric", "FILE",
                                  "total, slips, manual, late and rules, in place of the suite's"};
Suite with_rubric_option(const Invocation& call, Suite suite);

// The second is for the commands that add the first case.
// A course's own tests are run once, to list them.
Suite load_suite(const Invocation& call, const std::string& given);
Suite load_suite_even_if_empty(const Invocation& call, const std::string& given);

enum class Whose { own_work, other_peoples };
// Warns when the sandbox lacks a layer, or for other people's work, refuses. So it does a machine that falls
// short of the suite's `requires`.
std::unique_ptr<Examiner> open_examiner(const Invocation& call, Suite suite, Whose whose,
                                        const std::vector<fs::path>& secrets = {});

// The operands from `first` on, or the command after "--".
Candidate candidate_from(const Invocation& call, const Suite& suite, std::size_t first);
// The --out of a command that starts a suite.
fs::path new_suite_folder(const Invocation& call);
bool wants_colour(const Invocation& call);

Command check_command();
Command batch_command();
Command merge_command();
Command review_command();
Command term_command();
Command similarity_command();
Command init_command();
Command record_command();
Command update_command();
Command import_command();
Command generate_command();
Command audit_command();
Command hunt_command();
Command export_command();
Command doctor_command();

}  // namespace grader
