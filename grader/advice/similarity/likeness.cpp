#include "similarity/likeness.hpp"

#include <cmath>
#include <functional>
#include <numeric>
#include <span>

namespace grader {
namespace {

constexpr std::size_t neighbours_kept = 40;
// With fewer programs than this, there is no telling what is usual.
constexpr std::size_t least_crowd = 12;

using Scores = std::map<PairOfPrograms, double>;
// By program: the score and the other program of each of its pairs, the highest first.
using Neighbours = std::vector<std::vector<std::pair<double, std::size_t>>>;

double raised(double score, double share_of_the_rest) { return score + (1 - score) * share_of_the_rest; }

// Structure is the base. A copy may have lost its layout, names and comments, so those only add.
double score_of(const std::array<double, trait_count>& overlap, std::size_t programs) {
  const auto of = [&](Trait trait) { return overlap.at(static_cast<std::size_t>(trait)); };
  const double trust = std::min(1.0, static_cast<double>(programs) / least_crowd);
  double score =
      0.2 * of(Trait::phrase) + 0.1 * of(Trait::passage) + 0.3 * of(Trait::tie) + 0.4 * of(Trait::spelling);
  score = raised(score, trust * 0.8 * of(Trait::layout));
  score = raised(score, trust * 0.6 * of(Trait::name));
  return raised(score, trust * 0.3 * of(Trait::wording));
}

Neighbours neighbours_in(const Scores& scores, std::size_t programs) {
  Neighbours all(programs);
  for (const auto& [pair, score] : scores) {
    all[pair.first].emplace_back(score, pair.second);
    all[pair.second].emplace_back(score, pair.first);
  }
  for (auto& each : all) std::ranges::sort(each, std::greater());
  return all;
}

// The obvious solution is near to many, so a pair counts by how far it stands above a program's usual
// company.
void discount_the_obvious(Scores& scores, std::size_t programs, std::size_t class_size) {
  constexpr std::size_t may_be_copies = 4;
  constexpr std::size_t company = 16;
  // Or a large ring would be its own excuse.
  constexpr double most_discount = 0.35;
  const Neighbours neighbours = neighbours_in(scores, programs);
  const auto usual = [&](std::size_t program) {
    const std::size_t end = std::min(may_be_copies + company, programs - 1);
    double sum = 0;
    for (std::size_t i = may_be_copies; i < std::min(end, neighbours[program].size()); ++i)
      sum += neighbours[program][i].first;
    return programs < least_crowd ? 0
                                  : std::min(sum / static_cast<double>(end - may_be_copies), most_discount);
  };
  for (auto& [pair, score] : scores) {
    const double discount =
        (usual(pair.first) + usual(pair.second < class_size ? pair.second : pair.first)) / 2;
    score = (score - discount) / (1 - discount);
  }
}

// Two copies of one source are less like each other than like it.
void draw_rings_together(Scores& scores, std::size_t programs) {
  constexpr std::size_t most_followed = 16;
  const Scores direct = scores;
  for (const auto& near : neighbours_in(direct, programs)) {
    for (std::size_t i = 0; i < std::min(near.size(), most_followed); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const auto found = direct.find(std::minmax(near[i].second, near[j].second));
        if (found == direct.end() || found->second >= near[i].first) continue;
        double& score = scores[found->first];
        score = std::max(score, std::midpoint(found->second, near[i].first));
      }
    }
  }
}

// It goes by the quarter of the class that is least like anyone, so even many copies do not move it.
double end_of_the_ordinary(const Scores& scores, std::size_t class_size, std::size_t programs) {
  std::vector<double> closest;
  const Neighbours neighbours = neighbours_in(scores, programs);
  for (std::size_t i = 0; i < class_size; ++i) {
    if (!neighbours[i].empty()) closest.push_back(neighbours[i].front().first);
  }
  if (closest.size() < least_crowd) return 0.5;
  std::ranges::sort(closest);
  return std::round(100 * std::clamp(0.1 + 2 * closest[closest.size() / 4], 0.3, 0.7)) / 100;
}

std::vector<std::vector<std::size_t>> clusters_in(const Resemblances& likeness, std::size_t programs) {
  std::vector<std::vector<std::size_t>> joined(programs);
  const auto unusual = std::span(likeness.pairs).first(likeness.count_unusual());
  for (const SimilarPair& pair : unusual) {
    joined[pair.a].push_back(pair.b);
    joined[pair.b].push_back(pair.a);
  }
  std::vector<std::vector<std::size_t>> clusters;
  std::set<std::size_t> placed;
  for (const SimilarPair& pair : unusual) {
    if (!placed.insert(pair.a).second) continue;
    std::vector<std::size_t> members{pair.a};
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (const std::size_t other : joined[members[i]]) {
        if (placed.insert(other).second) members.push_back(other);
      }
    }
    std::ranges::sort(members);
    if (members.size() > 2) clusters.push_back(std::move(members));
  }
  return clusters;
}

}  // namespace

std::size_t Resemblances::count_unusual() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(pairs, [&](const SimilarPair& pair) { return pair.score > ordinary; }));
}

std::optional<std::size_t> Resemblances::cluster_of(const SimilarPair& pair) const {
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    if (std::ranges::binary_search(clusters[i], pair.a) && std::ranges::binary_search(clusters[i], pair.b))
      return i;
  }
  return std::nullopt;
}

std::vector<std::size_t> Resemblances::pairs_to_show() const {
  constexpr std::size_t most_shown = 100;
  constexpr std::size_t ordinary_ones = 3;
  std::vector<std::size_t> shown;
  std::set<std::size_t> seen;
  const std::size_t unusual = count_unusual();
  for (std::size_t i = 0; i < std::min(pairs.size(), unusual + ordinary_ones) && shown.size() < most_shown;
       ++i) {
    const SimilarPair& pair = pairs[i];
    if (!seen.contains(pair.a) || !seen.contains(pair.b) || !pair.faults.empty() || !cluster_of(pair))
      shown.push_back(i);
    seen.insert({pair.a, pair.b});
  }
  return shown;
}

Resemblances likeness_of(const PrintIndex& index, std::size_t class_size, const SharedFaults& faults) {
  Scores scores;
  for (const auto& [pair, shared] : faults) scores[pair] = 0;
  for (std::size_t student = 0; student < class_size; ++student) {
    for (const std::size_t other : index.nearest_to(student, neighbours_kept))
      scores[std::minmax(student, other)] = 0;
  }
  for (auto& [pair, score] : scores) score = score_of(index.overlap(pair.first, pair.second), index.size());
  discount_the_obvious(scores, index.size(), class_size);
  draw_rings_together(scores, index.size());

  Resemblances likeness{.class_size = class_size,
                        .ordinary = end_of_the_ordinary(scores, class_size, index.size())};
  for (const auto& [pair, score] : scores) {
    SimilarPair found{pair.first, pair.second, std::max(score, 0.0)};
    if (faults.contains(pair)) found.faults = faults.at(pair);
    found.score =
        raised(found.score, 0.1 * static_cast<double>(std::min<std::size_t>(found.faults.size(), 2)));
    found.score = std::round(1000 * found.score) / 1000;
    if (found.score > 0) likeness.pairs.push_back(std::move(found));
  }
  std::ranges::stable_sort(likeness.pairs, std::greater(), &SimilarPair::score);
  likeness.clusters = clusters_in(likeness, index.size());
  likeness.pairs.resize(std::min(likeness.pairs.size(), std::max<std::size_t>(2000, 10 * class_size)));
  return likeness;
}

}  // namespace grader
