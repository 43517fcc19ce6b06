#pragma once

#include "model/student_report.hpp"
#include "model/submission.hpp"
#include "source/fingerprints.hpp"

namespace grader {

Listing listing_of(const Submission& submission);

// The same for the same program, in whichever code page it was read.
std::string digest_of_code(const Listing& listing);

struct SimilarPair {
  std::size_t a = 0;
  std::size_t b = 0;
  double score = 0;  // from 0 to 1
  // The lines that the two share and most of the class does not.
  std::vector<int> lines_of_a;
  std::vector<int> lines_of_b;
};

using Fingerprints = std::vector<Fingerprint>;

// The most alike first. What is in `starter` counts for nothing.
std::vector<SimilarPair> rank_pairs(const std::vector<Fingerprints>& programs, const Fingerprints& starter);

}  // namespace grader
