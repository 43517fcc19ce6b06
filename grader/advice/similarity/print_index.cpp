#include "similarity/print_index.hpp"

#include <cmath>
#include <iterator>
#include <numeric>

namespace grader {
namespace {

// Added to every program's weight, so that two with little in them but the usual do not look alike.
constexpr double ballast = 4;
// A disguise adds prints that nobody else has, so those count for less.
constexpr double weight_of_unique = 0.6;
// Overlap is measured mostly against the smaller program, so that additions to a copy hide little of it.
constexpr double lean_to_smaller = 0.8;
// Looking up a program costs at most this many steps, which keeps the whole linear.
constexpr std::size_t steps_for_each_program = 100'000;

double weight_of(std::size_t owners, std::size_t programs) {
  const double all = static_cast<double>(programs) + 1;
  return owners == 1 ? weight_of_unique
                     : std::pow(std::log(all / static_cast<double>(owners - 1)) / std::log(all), 1.5);
}

}  // namespace

PrintIndex::PrintIndex(std::vector<Profile> profiles) : shared_(profiles.size()), weights_(profiles.size()) {
  std::size_t total = 0;
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    shared_[i].reserve(profiles[i].prints.size());
    total += profiles[i].prints.size();
  }
  owners_.reserve(total);
  for (std::size_t trait = 0; trait < trait_count; ++trait) add_trait(trait, profiles);
}

void PrintIndex::add_trait(std::size_t trait, const std::vector<Profile>& profiles) {
  // A print in the high half, and its owner in the low.
  std::vector<std::uint64_t> held;
  for (std::size_t owner = 0; owner < profiles.size(); ++owner) {
    for (const Print print : profiles[owner].prints) {
      if (trait_of(print) == trait) held.push_back(std::uint64_t{print} << 32U | owner);
    }
  }
  std::ranges::sort(held);
  for (std::size_t first = 0, end = 0; first < held.size(); first = end) {
    while (end < held.size() && held[end] >> 32U == held[first] >> 32U) ++end;
    const double weight = weight_of(end - first, size());
    const bool is_shared = end - first > 1;
    if (is_shared)
      entries_.push_back({static_cast<Print>(held[first] >> 32U), static_cast<float>(weight),
                          static_cast<std::uint32_t>(owners_.size()),
                          static_cast<std::uint32_t>(end - first)});
    for (std::size_t i = first; i < end; ++i) {
      const auto owner = static_cast<std::uint32_t>(held[i]);
      weights_[owner].at(trait) += weight;
      if (!is_shared) continue;
      owners_.push_back(owner);
      shared_[owner].push_back(static_cast<std::uint32_t>(entries_.size() - 1));
    }
  }
}

std::vector<std::size_t> PrintIndex::nearest_to(std::size_t program, std::size_t most) const {
  std::vector<std::uint64_t> rarest;
  for (const std::uint32_t entry : shared_[program])
    rarest.push_back(std::uint64_t{entries_[entry].owner_count} << 32U | entry);
  std::ranges::sort(rarest);
  std::vector<float> common(size());
  for (std::size_t i = 0, steps = 0; i < rarest.size() && steps < steps_for_each_program; ++i) {
    const Entry& entry = entries_[static_cast<std::uint32_t>(rarest[i])];
    steps += entry.owner_count;
    for (std::uint32_t k = 0; k < entry.owner_count; ++k)
      common[owners_[entry.first_owner + k]] += entry.weight;
  }
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t other = 0; other < size(); ++other) {
    if (other != program && common[other] > 0)
      ranked.emplace_back(-common[other] / std::sqrt(std::accumulate(weights_[other].begin(),
                                                                     weights_[other].end(), ballast)),
                          other);
  }
  std::vector<std::size_t> nearest(std::min(ranked.size(), most));
  std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(nearest));
  for (std::size_t i = 0; i < nearest.size(); ++i) nearest[i] = ranked[i].second;
  return nearest;
}

std::vector<std::uint32_t> PrintIndex::common_to(std::size_t a, std::size_t b) const {
  std::vector<std::uint32_t> common;
  std::ranges::set_intersection(shared_[a], shared_[b], std::back_inserter(common));
  return common;
}

std::array<double, trait_count> PrintIndex::overlap(std::size_t a, std::size_t b) const {
  std::array<double, trait_count> shares{};
  for (const std::uint32_t entry : common_to(a, b))
    shares.at(trait_of(entries_[entry].print)) += entries_[entry].weight;
  for (std::size_t trait = 0; trait < trait_count; ++trait) {
    const auto [smaller, larger] = std::minmax(weights_[a].at(trait), weights_[b].at(trait));
    shares.at(trait) /= lean_to_smaller * smaller + (1 - lean_to_smaller) * larger + ballast;
  }
  return shares;
}

std::vector<Print> PrintIndex::telling_prints(std::size_t a, std::size_t b) const {
  constexpr float least_weight = 0.3F;
  std::vector<Print> prints;
  for (const std::uint32_t index : common_to(a, b)) {
    const Entry& entry = entries_[index];
    const auto trait = static_cast<Trait>(trait_of(entry.print));
    if (entry.weight >= least_weight &&
        (trait == Trait::passage || trait == Trait::spelling || trait == Trait::wording))
      prints.push_back(entry.print);
  }
  return prints;
}

}  // namespace grader
