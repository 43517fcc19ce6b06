#pragma once

#include <cstdint>

#include "model/language.hpp"

namespace grader {

// Something that a program has and a copy of it would have too.
struct Fingerprint {
  // `structure` survives renaming and reformatting. The others are details, which count only when rare.
  enum class Kind : std::uint8_t { structure, comment, literal, name, word };

  std::uint64_t hash = 0;
  int first_line = 0;
  int last_line = 0;
  Kind kind = Kind::structure;
};

// Sorted by hash. One that occurs in several places is there for each.
std::vector<Fingerprint> fingerprints_of(std::string_view source, const Syntax& syntax);

}  // namespace grader
