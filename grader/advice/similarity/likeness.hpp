#pragma once

#include "similarity/print_index.hpp"
#include "similarity/shared_faults.hpp"

namespace grader {

// Programs are numbered with the class first, and then the older ones.
struct SimilarPair {
  std::size_t a = 0;
  std::size_t b = 0;  // above `a`
  double score = 0;   // from 0 to 1
  std::vector<SharedFault> faults;
  // For the pairs that are shown: the lines that the two share and most of the class does not.
  std::vector<int> lines_of_a;
  std::vector<int> lines_of_b;
};

struct Resemblances {
  std::size_t class_size = 0;
  // The most alike first.
  std::vector<SimilarPair> pairs;
  // Programs that were written apart score up to about this, in this class.
  double ordinary = 0;
  // Three or more programs that pairs above that join, the one with the closest pair first.
  std::vector<std::vector<std::size_t>> clusters;
  // Those that are named here.
  std::map<std::size_t, OlderProgram> older;
  // Programs that were too long to compare in full, or could not all be read, in order.
  std::vector<std::size_t> partly_compared;

  [[nodiscard]] std::size_t count_unusual() const;
  // Enough to show every cluster and every unusual pair outside one, up to a limit.
  [[nodiscard]] std::vector<std::size_t> pairs_to_show() const;
  [[nodiscard]] std::optional<std::size_t> cluster_of(const SimilarPair& pair) const;
};

// Less the lines and the older programs.
Resemblances likeness_of(const PrintIndex& index, std::size_t class_size, const SharedFaults& faults);

}  // namespace grader
