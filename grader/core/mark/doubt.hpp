#pragma once

#include "model/evidence.hpp"
#include "model/suite.hpp"

namespace grader {

// Why a case that earned nothing has no verdict. Such a case is never charged: a person decides it.
enum class Doubt {
  none,
  // The grader cannot build what the case needs from this kind of program.
  cannot_build,
  contender,
  constant,
  out_of_reach,
  chance,
  terminal,
  rounding,
  fields,
  player,
  // Prompts are ignored, and it was not seen where the program read.
  prompts,
  window,
  // The machine lacks a well-known one.
  library
};

Doubt doubt_about(const Case& failed, const Evidence& evidence);

}  // namespace grader
