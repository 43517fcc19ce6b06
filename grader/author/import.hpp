#pragma once

#include "suite/suite.hpp"

namespace grader {

// Another grader's cases, comparing as they did there.
struct Import {
  std::string source;
  std::vector<Case> cases;
  // What could not be carried over, a sentence each.
  Strings losses;

  // Starts a case under a name that no other has.
  Case& add(std::string_view name, const Strings& input);
  // Makes the latest case expect this notation, in any order with its input. If RE2 rejects a pattern in it,
  // the case is dropped and listed.
  void expect(const std::string& notation);
  // Takes the arguments from the shell command of the latest case. A command that does more than start a
  // program cannot be carried over: then the case is dropped and listed, and this is false.
  bool take_arguments(const std::string& command);
  void lose(const std::string& sentence);
};

inline constexpr std::string_view anything = "{{(?s:.*)}}";
// Literal text, and a regex that may match anywhere, as notation.
std::string literal_notation(std::string_view text);
std::string search_notation(std::string_view regex, std::string_view flags);

Import import_cases(const fs::path& path);

Import import_classroom_json(const fs::path& path);
Import import_classroom_workflow(const Node& root);
Import import_check50(const Node& root);
Import import_vpl(std::string_view text);
Import import_kattis(const fs::path& folder);

}  // namespace grader
