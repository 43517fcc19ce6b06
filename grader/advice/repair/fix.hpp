#pragma once

#include "model/tweak.hpp"

namespace grader {

// A tweak as whole lines: those from `place` on, and what takes their place.
struct Fix {
  Place place;
  std::string before;
  std::string after;
  InCell cell;
};

Fix fix_from(const Tweak& tweak, std::string_view source);

}  // namespace grader
