#pragma once

#include <cstdint>

#include "similarity/reading.hpp"

namespace grader {

// The ways in which a copy takes after its source. A disguise seldom hides them all.
enum class Trait : std::uint8_t {
  // From the plain form: short runs of it, longer ones with the pattern of their variables, and steps that
  // are tied by a variable or by nesting, wherever they stand.
  phrase,
  passage,
  tie,
  // Runs of the tokens as they were written, and lines with their spacing. Neither has names.
  spelling,
  layout,
  name,
  // Comments, messages and long numbers.
  wording,
};
inline constexpr std::size_t trait_count = 7;

// A hash, with its trait in the highest bits.
using Print = std::uint32_t;
inline constexpr unsigned bits_of_hash = 29;
inline std::size_t trait_of(Print print) { return print >> bits_of_hash; }

struct Fingerprint {
  Print print = 0;
  int first_line = 0;
  int last_line = 0;
};

inline constexpr std::size_t most_prints = 200'000;

// Of what has not been left out, up to that many.
std::vector<Fingerprint> fingerprints_of(const ProgramReading& program);

}  // namespace grader
