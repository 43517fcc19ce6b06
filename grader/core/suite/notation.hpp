#pragma once

// The text form of a dialogue: <<typed line>>, {{regex}}, and {{'quoted bytes'}} as the escape for both.

#include <stdexcept>

#include "model/transcript.hpp"

namespace grader {

class NotationError : public std::runtime_error {
 public:
  NotationError(int line_in_text, const std::string& what_is_wrong, const std::string& remedy)
      : std::runtime_error(what_is_wrong + "; " + remedy), line(line_in_text), problem(what_is_wrong) {}

  int line;
  std::string problem;
};

Expectation parse_notation(std::string_view text, const Meanings& meanings = {});
// Always printable UTF-8, and parse_notation() gives back exactly what went in.
std::string write_notation(const Expectation& dialogue);

// Why RE2 rejects the pattern, if it does.
std::optional<std::string> pattern_error(std::string_view pattern);

}  // namespace grader
