#pragma once

// Telling attempts apart, and putting them in order, where the LMS has no names for them.

#include <vector>

#include "classroom/lms/claims.hpp"
#include "model/language.hpp"

namespace grader {

// The entries of one attempt.
struct Lot {
  std::string attempt;
  std::vector<const ClaimedEntry*> items;
  Origin origin;
  std::optional<std::string> doubt;
};

// One student's attempts, the latest last. `place` is where the download lies.
std::vector<Lot> lots_of(const std::vector<ClaimedEntry>& items, const Languages& languages,
                         const Spool& spool, bool is_from_an_lms, const std::string& place);

// By the best evidence that both have. With none, neither is.
bool is_earlier(const EarlierAttempt& one, const EarlierAttempt& other);

}  // namespace grader
