#pragma once

// Telling attempts apart, and putting them in order, where the LMS has no names for them.

#include <vector>

#include "classroom/lms/claims.hpp"
#include "model/language.hpp"

namespace grader {

// Of one attempt, less its place.
Origin origin_of(const std::vector<const ClaimedEntry*>& items, const Languages& languages,
                 const Spool& spool);

// By the best evidence that both have. With none, neither is.
bool is_earlier(const EarlierAttempt& one, const EarlierAttempt& other);

}  // namespace grader
