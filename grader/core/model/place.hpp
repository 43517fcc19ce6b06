#pragma once

#include <compare>
#include <string>

#include "text/fields.hpp"

namespace grader {

// A line of one of the submission's own files.
struct Place {
  std::string file;
  int line = 0;

  FIELDS(Place, file, line);
  auto operator<=>(const Place& other) const { return fields() <=> other.fields(); }
};

}  // namespace grader
