#pragma once

// All that the grader knows of a test framework.

#include "model/suite.hpp"
#include "toolchain/test_events.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

struct TestJob {
  const TestSet& set;
  const Languages& languages;
  // The program, and the tests' own source, which is secret.
  Submission source;
  // The names of those that belong to the tests.
  Strings tests;
  BuildOptions options;
  // The tests' other files, which are put in the folder where they run.
  FileSet data;
};

struct Framework {
  std::string name;
  // That of its tests. Empty for any.
  std::string language;
  // Regexes: for what shows that a file is written for it, and for a mark that makes it skip a test.
  std::string telltale;
  std::string skip_mark;
  // The program is a driver, as in test_events.hpp. It is an error if the framework is not installed.
  Build (*build)(const TestJob&, Workshop&) = nullptr;
  // The body for a function of the tests that does not compile: a format for two string literals.
  std::string unfit_statement;
  // For one that says in its output or in a file what a driver cannot see.
  void (*amend)(std::vector<TestEvent>&, const Transcript&, const Build&) = nullptr;
  bool runs_trials = true;
};

// It is defined in languages/.
const std::vector<Framework>& frameworks();
const Framework& framework_of(const TestSet& set);

// Every line keeps its number.
std::string without_skip_marks(std::string text, const Framework& framework);

[[noreturn]] void fail_for_want_of(const TestSet& set, std::string_view what, std::string_view package);

}  // namespace grader
