#pragma once

// Which programs are alike, for the terminal, for results.json and for the overview.

#include "report/json.hpp"
#include "similarity/likeness.hpp"

namespace grader {

struct LikenessNames {
  Strings students;
  Strings cases;
};

// A line, or nothing.
std::string word_partly_compared(const Resemblances& likeness, const LikenessNames& names);
std::string likeness_text(const Resemblances& likeness, const LikenessNames& names);
Json likeness_json(const Resemblances& likeness, const LikenessNames& names);
Json likeness_data(const Resemblances& likeness, const LikenessNames& names);

}  // namespace grader
