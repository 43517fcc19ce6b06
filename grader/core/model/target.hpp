#pragma once

// What is built for a case: the program itself, or its functions under the instructor's code.

#include <map>

#include "text/digest.hpp"
#include "text/fields.hpp"
#include "text/strings.hpp"

namespace grader {

// The instructor's code, run in place of the student's main program.
struct Snippet {
  // A signature is only compiled, to see whether there is such a function. A test is known by its name.
  enum class Kind { call, code, signature, test };

  Kind kind = Kind::call;
  std::string text;

  [[nodiscard]] std::string id() const { return digest_of(kind, text).substr(0, 16); }

  FIELDS(Snippet, kind, text);
};

using Constants = std::map<std::string, std::string>;

// Cases with the same target share a build.
struct Target {
  // Nothing for all of them. The reference supplies the others.
  std::optional<Strings> student_files;
  Constants constants;
  bool has_snippets = false;
  bool sees_private = false;
  // A program can read itself, so hidden snippets are not built in with public ones.
  bool hidden = false;
  // Which of the suite's test sets it is built with.
  std::optional<std::size_t> test_set;

  FIELDS(Target, student_files, constants, has_snippets, sees_private, hidden, test_set);
};

}  // namespace grader
