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
  auto operator<=>(const Place&) const = default;
};

}  // namespace grader
