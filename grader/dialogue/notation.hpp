#pragma once

#include <stdexcept>

#include "dialogue/transcript.hpp"

// The text form of a dialogue: <<typed line>>, {{regex}}, and {{'quoted bytes'}} as the escape for both.
namespace grader {

class NotationError : public std::runtime_error {
 public:
  NotationError(int line_in_text, const std::string& message)
      : std::runtime_error(message), line(line_in_text) {}
  int line;
};

Expectation parse_notation(std::string_view text);
// Always printable UTF-8, and parse_notation() gives back exactly what went in.
std::string write_notation(const Expectation& dialogue);

// Why RE2 rejects the pattern, if it does.
std::optional<std::string> pattern_error(std::string_view pattern);

}  // namespace grader
