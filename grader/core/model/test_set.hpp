#pragma once

#include <optional>

#include "model/place.hpp"
#include "text/fields.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace grader {

// One of a course's own tests, as its framework found it on the instructor's side.
struct ListedTest {
  std::string name;
  // Where it is written, from its first line to its last. Line 0 if that is not known.
  Place place;
  int last_line = 0;
  // What its decorators say.
  std::optional<double> weight;
  std::string number;
  bool is_hidden = false;

  FIELDS(ListedTest, name, place, last_line, weight, number, is_hidden);
};

// What one `tests` or `student-tests` key asks for.
struct TestSet {
  // "run" for a command of the course's own.
  std::string framework;
  Strings paths;
  // What those hold, under their names in the project.
  FileSet files;
  Strings command;
  std::string report;
  Strings defines;
  bool runs_skipped = false;
  // Patterns for the names of tests that are no cases.
  Strings left_out;
  // Nothing until the tests have been run once.
  std::optional<std::vector<ListedTest>> listed;

  // If the tests are the student's: their files, and the wrong programs to catch, by name.
  Strings students_files;
  Strings bug_paths;
  std::map<std::string, FileSet> bugs;

  std::string group;
  std::string file;
  int line = 0;

  [[nodiscard]] bool is_students() const { return !students_files.empty(); }
  FIELDS(TestSet, framework, paths, files, command, report, defines, runs_skipped, left_out, listed,
         students_files, bug_paths, bugs, group, file, line);
};

}  // namespace grader
