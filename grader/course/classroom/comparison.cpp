#include "classroom/comparison.hpp"

#include <mutex>

#include "os/parallel.hpp"

namespace grader {

Resemblances compare_programs(const ClassPrograms& students, const std::vector<OlderProgram>& older,
                              const Strings& given, unsigned jobs) {
  const auto listing_at = [&](std::size_t i) {
    return i < students.count ? students.listing_of(i) : older[i - students.count].listing;
  };
  std::mutex mutex;
  std::map<std::string, GivenCode> given_by_syntax;
  const auto given_for = [&](const Listing& listing) -> const GivenCode& {
    const std::scoped_lock lock(mutex);
    return given_by_syntax.try_emplace(digest_of(listing.syntax), given, listing.syntax).first->second;
  };

  std::vector<Profile> profiles(students.count + older.size());
  Names asked_for;
  const auto take_profile = [&](std::size_t i) {
    const Listing listing = listing_at(i);
    profiles[i] = profile_of(listing, given_for(listing), asked_for);
  };
  parallel_for(profiles.size(), jobs, take_profile);
  asked_for = functions_asked_for(profiles, students.count);
  parallel_for(profiles.size(), jobs, [&](std::size_t i) {
    if (std::ranges::any_of(profiles[i].uncalled,
                            [&](const std::string& name) { return asked_for.contains(name); }))
      take_profile(i);
  });

  std::vector<std::size_t> partly_compared;
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    if (profiles[i].is_cut_short || students.unread.contains(i)) partly_compared.push_back(i);
  }

  const PrintIndex index(std::move(profiles));
  Resemblances likeness = likeness_of(index, students.count, rare_faults_shared(students.briefs));
  std::vector<std::size_t> named = likeness.partly_compared = std::move(partly_compared);
  for (const SimilarPair& pair : likeness.pairs) named.push_back(pair.b);
  for (const auto& cluster : likeness.clusters) append(named, cluster);
  for (const std::size_t program : named) {
    if (program >= students.count) likeness.older.try_emplace(program, older[program - students.count]);
  }
  const auto shown = likeness.pairs_to_show();
  parallel_for(shown.size(), jobs, [&](std::size_t i) {
    SimilarPair& pair = likeness.pairs[shown[i]];
    const auto telling = index.telling_prints(pair.a, pair.b);
    const auto lines_in = [&](const Listing& listing) {
      return lines_with(telling, listing, given_for(listing), asked_for);
    };
    pair.lines_of_a = lines_in(listing_at(pair.a));
    pair.lines_of_b = lines_in(listing_at(pair.b));
  });
  return likeness;
}

}  // namespace grader
