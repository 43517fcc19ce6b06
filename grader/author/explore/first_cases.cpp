#include "explore/first_cases.hpp"

namespace grader {

// Java is slow to start, and both it and C++ are slow to build.
Effort effort_for(const Language& language) {
  switch (language.dialect) {
    case Dialect::c:
      return {.dialogues = 120, .calls_of_each = 30, .calls = 180, .mutants = 400, .builds = 40};
    case Dialect::cpp:
      return {.dialogues = 120, .calls_of_each = 24, .calls = 100, .mutants = 300, .builds = 10};
    case Dialect::python:
      return {.dialogues = 50, .calls_of_each = 24, .calls = 120, .mutants = 300, .builds = 60};
    default: return {.dialogues = 30, .calls_of_each = 12, .calls = 40, .mutants = 200, .builds = 8};
  }
}

}  // namespace grader
