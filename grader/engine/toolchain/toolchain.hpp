#pragma once

#include <climits>
#include <map>
#include <memory>

#include "model/probe.hpp"
#include "model/submission.hpp"
#include "model/target.hpp"
#include "source/constants.hpp"
#include "toolchain/choice.hpp"

namespace grader {

// All that the grader knows of a language is in its toolchain.

// What the compiler has shown about joining a snippet to a program, where the first guess did not do.
struct Fitting {
  std::size_t way = 0;
  bool is_hopeless = false;
  // Whether each of these names is the program's, outside any class.
  std::map<std::string, bool> globals;

  FIELDS(Fitting, way, is_hopeless, globals);
};

struct BuildOptions {
  // `analyse` is optimised, which is when a compiler follows variables well enough to warn about all unset
  // ones.
  // `inspect` is for the rules, and keeps the main program beside any snippets. For `trials`, see trials.hpp.
  // For `equality`, see driver.hpp.
  enum class Purpose { grade, sanitize, coverage, analyse, inspect, check_memory, trials, equality };

  Purpose purpose = Purpose::grade;
  bool forgive_habits = true;
  // Every call must leave a trace, for a rule to see.
  bool keep_calls = false;
  int rand_max = INT_MAX;
  // Text is to be printed in the code page of the source, and not as UTF-8.
  bool keep_code_page = false;

  // With `has_snippets`, a driver starts in place of the main program, even if there are none.
  Target target;
  std::vector<Snippet> snippets;

  // Those that the submission must define itself, as in Suite.
  Strings functions;
  // By the id of the snippet. The toolchain finds these out.
  std::map<std::string, Fitting> fittings;
  // If a case sets `rand`: "msvc" or "apple" for those libraries' <random>, or else "native".
  std::string random_library;

  bool has_random_list = false;

  bool zeroes_unset_memory = false;

  // Nobody will read why it failed, so it is not built again for the plain compiler's words.
  bool may_fail = false;

  // Standard headers that come before the source. The toolchain finds out which.
  Strings also_included;

  FIELDS(BuildOptions, also_included, may_fail, zeroes_unset_memory, random_library, has_random_list, purpose,
         forgive_habits, keep_calls, rand_max, keep_code_page, target, snippets, functions, fittings);
};

struct Toolchain;

// A program that is ready to run, and what was learnt in making it.
struct Build {
  Built built;
  Program program;
  const Toolchain* toolchain = nullptr;
  // Where its files are, for as long as a copy of this lives.
  std::shared_ptr<const fs::path> folder;
  // The submission's name for each of the student's sources there.
  std::map<std::string, std::string> own_names;
  // Those that no message may quote.
  Strings secret_names;
  // With what those files' messages say.
  std::string whole_log;
  // Those of the language's `own_random` that this build can steer after all.
  Strings steered;
  // By the id of a snippet, a name that should be the submission's and that a library supplied.
  std::map<std::string, std::string> borrowed;
  // The functions that were declared and never defined, as the linker names them.
  Strings undefined;
  // Errors in those files, with their places.
  std::vector<Diagnostic> errors_in_secrets;

  // For a course's tests: the files for the folder in which they run, and where in it their data goes.
  FileSet laid_in;
  std::string data_folder;
  // The files of tests that were left out, since they do not compile against the program.
  std::map<std::string, Unfit> unfit_files;
  // Time that a test may need for the framework's sake.
  Milliseconds warm_up = 0;
  std::string runners_report;

  // What each run is given for the sake of the libraries that the program loads, on top of the suite's
  // limits.
  struct Extras {
    Milliseconds time = 0;
    std::size_t memory = 0;
    Strings environment;
    std::shared_ptr<const fs::path> folder;
  };
  Extras extras;

  // What it was made from.
  std::shared_ptr<const Submission> source;
  BuildOptions options;

  [[nodiscard]] std::optional<Place> place_of(std::string_view path, int line) const;
};

// Only the first three members are needed.
struct Toolchain {
  Languages languages;
  bool (*handles)(const Language&) = nullptr;
  Build (*build)(const Submission&, const BuildOptions&, Workshop&) = nullptr;

  // Offers a resident server for the language's `build` command, which is about to be given these files.
  void (*keep_warm)(Program&, const Language&, const FileSet&, Workshop&) = nullptr;

  // Sets up a program that may turn out to start this language's runtime. `command` is its name, if the user
  // gave one.
  void (*equip)(Program&, const std::string& command, Workshop&) = nullptr;
  // Reads from a run that failed what the runtime said of its end: an uncaught exception, or want of memory.
  void (*read_ending)(Transcript&, const Build&) = nullptr;
  // Reads from any run whether it wanted a window or a library that is not here.
  void (*read_wants)(Transcript&, const Build&) = nullptr;

  // Its `build` can make a driver for snippets.
  bool has_driver = false;

  // A file of languages/ that is put beside a player in this language.
  std::string player_library;

  // By the language's own parser. Without this, they are found by their tokens.
  std::vector<ConstantsValue> (*find_constants)(const Submission&, const Strings& names, Workshop&) = nullptr;

  // For a build that can give facts, be traced, or has lines.
  CodeFacts (*gather)(const FactsWanted&, const Build&, Workshop&) = nullptr;
  // Makes a runtime that the shim cannot see into trace itself.
  void (*equip_to_trace)(Program&, const Build&, Workshop&) = nullptr;
  // Makes a program record its steps, and gives the files that it needs for that. See examine/snapshots.hpp.
  FileSet (*equip_for_steps)(Program&, const Build&, Workshop&) = nullptr;
  std::vector<Event> (*read_trace)(std::string_view log, const Build&) = nullptr;
  std::optional<Misuse> (*read_misuse)(const std::string& errors, const Build&) = nullptr;
  // Whether each line was reached, from the union of the marks that coverage runs left in `coverage_file`.
  std::map<Place, bool> (*read_coverage)(std::string_view marks, const Build&) = nullptr;

  // All zero if it cannot build for trials.
  Allowance allowance;
  // Of what a switchboard calls. Empty for a runtime that is given each tweak's lines instead.
  std::string switch_prefix;

  ToolQuestions questions;

  // The variables by which its tools and programs find libraries, each with the kinds of archive that it
  // lists.
  std::map<std::string, Strings> library_paths;
};

inline constexpr const char* coverage_file = ".grader-coverage";

// It is defined in languages/, whose headers nothing here can see.
const std::vector<Toolchain>& toolchains();
const Languages& bundled_languages();

const Toolchain& toolchain_for(const Language& language);

Build build_source(const Submission& submission, const BuildOptions& options, Workshop& workshop);

}  // namespace grader
