#pragma once

#include "model/evidence.hpp"
#include "model/grounds.hpp"
#include "rules/rule.hpp"

namespace grader {

struct Assessment {
  // With no mistakes, which are not for this folder to find.
  Grounds grounds;
  // One for each rule, unless nothing was handed in.
  std::vector<Finding> findings;
};

// Judges each run and checks each rule. It gives no points.
Assessment assess(const Evidence& evidence, const Suite& suite);

}  // namespace grader
