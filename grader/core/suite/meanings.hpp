#pragma once

#include "model/transcript.hpp"
#include "suite/key.hpp"

namespace grader {

Form<Meanings> meanings_form();

// A hole that names meanings, as {{done|not-valid !60}} does, with what the student is to read there.
struct NamedHole {
  Hole hole;
  std::string description;
  // Why it cannot stand, if it cannot.
  std::string problem;
};

// Nothing for a regex.
std::optional<NamedHole> named_hole(std::string_view written, const Meanings& meanings);

}  // namespace grader
