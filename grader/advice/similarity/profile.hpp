#pragma once

#include <unordered_set>

#include "similarity/fingerprints.hpp"

namespace grader {

// Code that every student had, which is no sign of copying. It is read in the syntax of the programs.
class GivenCode {
 public:
  GivenCode(const Strings& texts, const Syntax& syntax);

  void leave_out_of(ProgramReading& program) const;
  [[nodiscard]] bool has(Print print) const { return prints_.contains(print); }

 private:
  std::unordered_set<std::uint64_t> lines_;
  // These find it under other names too.
  std::unordered_set<Print> prints_;
};

struct Profile {
  // Sorted, and each once.
  std::vector<Print> prints;
  Names functions;
  Names uncalled;
  // It has more prints than are taken.
  bool is_cut_short = false;
};

Profile profile_of(const Listing& listing, const GivenCode& given, const Names& asked_for);

// A function that most of a class wrote is one that the task calls, whether or not their programs do.
Names functions_asked_for(const std::vector<Profile>& profiles, std::size_t class_size);

// The lines of the listing that these sorted prints are from.
std::vector<int> lines_with(const std::vector<Print>& prints, const Listing& listing, const GivenCode& given,
                            const Names& asked_for);

}  // namespace grader
