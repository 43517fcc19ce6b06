#pragma once

// What the drivers of all test frameworks share. Before any of the program runs, a driver reads its plan and
// deletes it: a password, then the name of each test to pass over, one a line. It then writes to stdout, as
// it was at the start, a line for each event: a newline, the password, and these fields, each after a tab.
//   about  NAME FILE LINE LAST-LINE FUNCTION WEIGHT VISIBILITY NUMBER    any of which may be empty
//   enter  PREFIX      what follows is done for all the tests whose names start so
//   start  NAME
//   fail, raise, unfit or skip  NAME TYPE MESSAGE, then a FILE and a LINE for each frame, innermost first
//   end    NAME, and the share of its points if it has one
//   all-fail, all-raise, all-unfit or all-skip  PREFIX, and the same
//   done
// In a field, a backslash, a tab and a newline are written as in C.

#include "text/strings.hpp"

namespace grader {

inline constexpr const char* plan_file = ".grader-plan";

// With this one, a driver runs its tests once for each tweak. See examine/trials.hpp.
inline constexpr const char* password_of_trials = "trials";

struct TestEvent {
  Strings fields;
  // What was printed since the event before.
  std::string_view printed;

  [[nodiscard]] std::string field(std::size_t index) const {
    return index < fields.size() ? fields[index] : "";
  }
  [[nodiscard]] std::string kind() const { return field(0); }
  [[nodiscard]] std::string name() const { return field(1); }
};

std::string plan_for(const std::string& password, const Strings& passed_over);
std::vector<TestEvent> events_in(std::string_view output, const std::string& password);

}  // namespace grader
