#pragma once

#include <functional>

#include "report/result.hpp"

namespace grader {

struct TextStyle {
  bool colour = false;
  bool verbose = false;
  bool shows_steps = false;
  // Nothing is said from which the total could be worked out.
  bool keeps_total_secret = false;
  // The command that runs one case again, given its name.
  std::function<std::string(const std::string&)> rerun;
  // Its reader has no command to add options to.
  bool is_sent_back = false;
};

std::string text_report(const Result& result, const TextStyle& style);

// All of that but the mark, for a student who is reading it elsewhere.
std::string text_findings(const Result& result);

// One failed case, or one mistake, on its own and without colour.
std::string case_details(const Result& result, std::size_t index);
std::string mistake_details(const Result& result, const Mistake& mistake, const TextStyle& style);

}  // namespace grader
