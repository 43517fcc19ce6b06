#pragma once

#include <map>

#include "text/strings.hpp"

namespace grader {

// A vpl_evaluate.cases. VPL has two evaluators, which read one file in different ways.

struct VplCase {
  // By the letters of the key, as "gradereduction".
  std::map<std::string, std::string> values;
  std::string input;
  Strings outputs;
};

struct VplFile {
  bool is_for_giotes = false;
  // The other evaluator takes it too, and reads it in another way.
  bool is_ambiguous = false;
  std::vector<VplCase> cases;
  // The numbers of the lines that are neither a known key nor part of a value.
  std::vector<int> unread;
};

VplFile read_vpl_file(std::string_view text);

}  // namespace grader
