#pragma once

#include "report/formats/terminal.hpp"

namespace grader {

// What a report may know besides the result.
struct Surroundings {
  TextStyle style;
  // The working folder, and a word that no candidate can guess.
  std::string folder;
  std::string secret;
};

// A value of `check --format`.
struct Format {
  std::string name;
  std::string (*write)(const Result&, const Surroundings&) = nullptr;
  // A service that names a file in this environment variable has a summary added to it.
  std::string summary_variable;
  std::string (*summarise)(const Result&) = nullptr;
  // Its reader needs a result even when nothing that can be graded was handed in.
  bool always_answers = false;
  // It is made of commands to a CI service, and keeps a student's text from being taken for more of them.
  bool gives_commands = false;
};

// The default is first.
const std::vector<Format>& formats();

}  // namespace grader
