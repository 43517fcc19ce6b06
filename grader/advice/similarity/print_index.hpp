#pragma once

#include <array>

#include "similarity/profile.hpp"

namespace grader {

// Which programs have each print. A print weighs more the fewer have it.
class PrintIndex {
 public:
  explicit PrintIndex(std::vector<Profile> profiles);

  [[nodiscard]] std::size_t size() const { return shared_.size(); }
  // The programs that share most with this one, going by its rarest prints.
  [[nodiscard]] std::vector<std::size_t> nearest_to(std::size_t program, std::size_t most) const;
  // For each trait, how much of the two is common, from 0 to 1.
  [[nodiscard]] std::array<double, trait_count> overlap(std::size_t a, std::size_t b) const;
  // The longer prints that both have and most others do not, sorted.
  [[nodiscard]] std::vector<Print> telling_prints(std::size_t a, std::size_t b) const;

 private:
  // One that several programs have.
  struct Entry {
    Print print = 0;
    float weight = 0;
    std::uint32_t first_owner = 0;
    std::uint32_t owner_count = 0;
  };

  void add_trait(std::size_t trait, const std::vector<Profile>& profiles);
  [[nodiscard]] std::vector<std::uint32_t> common_to(std::size_t a, std::size_t b) const;

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> owners_;
  // By program: its entries in order, and the weight of all its prints.
  std::vector<std::vector<std::uint32_t>> shared_;
  std::vector<std::array<double, trait_count>> weights_;
};

}  // namespace grader
