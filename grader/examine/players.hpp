#pragma once

#include <mutex>

#include "examine/ending.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

// A suite's players, each built when first needed. Any thread may use them. A player that does not build,
// crashes, hangs or answers nonsense is an Error.
class Players {
 public:
  Players(const Suite& suite, Workshop& workshop) : suite_(suite), workshop_(workshop) {}

  const Build& build_for(const Case& wanted);
  // The last of the runs that the case's player asked for, with its ruling.
  Transcript play(const Case& wanted, const RunRequest& request, const RunOnce& run_once);

 private:
  const Suite& suite_;
  Workshop& workshop_;
  std::mutex mutex_;
  std::map<std::pair<std::string, FileSet>, Build> builds_;
};

// An ordinary case that types what the player did, under the conditions that it chose.
Case as_it_was_played(Case wanted, const Transcript& run);

}  // namespace grader
