#include "source/similarity.hpp"

#include <cmath>
#include <cstdint>
#include <functional>
#include <set>
#include <unordered_map>

#include "text/digest.hpp"

namespace grader {
namespace {

constexpr std::size_t most_pairs = 2000;
constexpr std::size_t rivals_kept = 12;
// Looking up a program costs at most this many steps through the index, which keeps the whole linear.
constexpr std::size_t steps_for_each_program = 8000;
// Added to every program's weight, so that two with little in them but the usual do not look alike.
constexpr double ballast = 3;
constexpr double most_from_details = 0.6;

struct Feature {
  Fingerprint::Kind kind = Fingerprint::Kind::structure;
  std::vector<std::uint32_t> owners;
  double weight = 0;
};

// By how many others share it, besides a pair.
double weigh(const Feature& feature, std::size_t class_size) {
  const double others = std::max(0.0, static_cast<double>(feature.owners.size()) - 2);
  const double share = others / std::max(1.0, static_cast<double>(class_size) - 2);
  const double rarity = (1 - share) * (1 - share);
  using enum Fingerprint::Kind;
  if (feature.kind == structure) return 0.002 + rarity / std::sqrt(1 + others);
  // In a small class, two can share an everyday word by chance.
  const double surprise = std::min(1.0, static_cast<double>(class_size) / 50);
  const double worth = feature.kind == comment ? 0.15 : feature.kind == literal ? 0.12 : 0.03 * surprise;
  return worth * rarity / (1 + others * others);
}

class Index {
 public:
  Index(const std::vector<Fingerprints>& programs, const Fingerprints& starter)
      : programs_(programs), owned_(programs.size()), totals_(programs.size()) {
    for (std::uint32_t program = 0; program < programs.size(); ++program) {
      for (const Fingerprint& print : programs[program]) {
        if (std::ranges::binary_search(starter, print.hash, {}, &Fingerprint::hash)) continue;
        Feature& feature = features_[print.hash];
        feature.kind = print.kind;
        if (!feature.owners.empty() && feature.owners.back() == program) continue;
        feature.owners.push_back(program);
        owned_[program].push_back(&feature);
      }
    }
    for (auto& [hash, feature] : features_) feature.weight = weigh(feature, programs.size());
    for (std::size_t program = 0; program < programs.size(); ++program) {
      for (const Feature* feature : owned_[program])
        totals_[program] += feature->kind == Fingerprint::Kind::structure ? feature->weight : 0;
    }
  }

  // The programs that share most with this one, going by its rarest features.
  [[nodiscard]] std::vector<std::size_t> rivals_of(std::size_t program) const {
    std::vector<const Feature*> rarest = owned_[program];
    std::ranges::stable_sort(rarest, {}, [](const Feature* feature) { return feature->owners.size(); });
    std::unordered_map<std::size_t, double> shared;
    std::size_t steps = 0;
    for (const Feature* feature : rarest) {
      if (steps > steps_for_each_program) break;
      steps += feature->owners.size();
      for (const std::size_t owner : feature->owners)
        shared[owner] += feature->weight * (feature->kind == Fingerprint::Kind::structure ? 1 : 30);
    }
    shared.erase(program);
    std::vector<std::pair<double, std::size_t>> ranked;
    ranked.reserve(shared.size());
    for (const auto& [owner, weight] : shared)
      ranked.emplace_back(-weight / std::sqrt(totals_[owner] + ballast), owner);
    const std::size_t kept = std::min(ranked.size(), rivals_kept);
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(kept));
    std::vector<std::size_t> rivals;
    for (std::size_t i = 0; i < kept; ++i) rivals.push_back(ranked[i].second);
    return rivals;
  }

  [[nodiscard]] double score(std::size_t a, std::size_t b) const {
    double structure = 0;
    double innocence = 1;
    for (const Feature* feature : owned_[a]) {
      if (!std::ranges::binary_search(feature->owners, b)) continue;
      if (feature->kind == Fingerprint::Kind::structure) {
        structure += feature->weight;
      } else {
        innocence *= 1 - feature->weight;
      }
    }
    // Nearer the smaller program, so that padding a copy hides little of it.
    const auto [smaller, larger] = std::minmax(totals_[a], totals_[b]);
    const double alike = structure / (0.7 * smaller + 0.3 * larger + ballast);
    return std::round(1000 * (1 - (1 - alike) * std::max(innocence, 1 - most_from_details))) / 1000;
  }

  [[nodiscard]] std::vector<int> telling_lines(std::size_t program, std::size_t other) const {
    std::set<int> lines;
    for (const Fingerprint& print : programs_[program]) {
      const auto found = features_.find(print.hash);
      if (found == features_.end() || !std::ranges::binary_search(found->second.owners, other)) continue;
      if (found->second.weight < (print.kind == Fingerprint::Kind::structure ? 0.05 : 0.02)) continue;
      for (int line = print.first_line; line <= print.last_line; ++line) lines.insert(line);
    }
    return {lines.begin(), lines.end()};
  }

 private:
  const std::vector<Fingerprints>& programs_;
  std::unordered_map<std::uint64_t, Feature> features_;
  std::vector<std::vector<const Feature*>> owned_;
  std::vector<double> totals_;
};

}  // namespace

Listing listing_of(const Submission& submission) {
  Listing listing{"", submission.language.syntax};
  for (const auto& [name, file] : submission.files) {
    listing.text += file.text + "\n";
    listing.files.emplace_back(name, line_number(file.text, file.text.size()));
  }
  return listing;
}

std::string digest_of_code(const Listing& listing) {
  Strings lines = lines_of(listing.text);
  std::erase_if(lines, [](const std::string& line) { return !std::ranges::all_of(line, is_ascii); });
  return digest_of(lines);
}

std::vector<SimilarPair> rank_pairs(const std::vector<Fingerprints>& programs, const Fingerprints& starter) {
  const Index index(programs, starter);
  std::set<std::pair<std::size_t, std::size_t>> candidates;
  for (std::size_t program = 0; program < programs.size(); ++program) {
    for (const std::size_t rival : index.rivals_of(program)) candidates.insert(std::minmax(program, rival));
  }
  std::vector<SimilarPair> pairs;
  for (const auto& [a, b] : candidates) {
    if (const double score = index.score(a, b); score > 0) pairs.push_back({a, b, score, {}, {}});
  }
  std::ranges::stable_sort(pairs, std::greater(), &SimilarPair::score);
  pairs.resize(std::min(pairs.size(), most_pairs));
  for (SimilarPair& pair : pairs) {
    pair.lines_of_a = index.telling_lines(pair.a, pair.b);
    pair.lines_of_b = index.telling_lines(pair.b, pair.a);
  }
  return pairs;
}

}  // namespace grader
