#pragma once

#include "classroom/adjustments.hpp"

namespace grader {

// Comparing one adjustments.csv with another, so that no decision is lost between them.

struct AdjustmentsFile {
  std::string name;
  std::string bytes;
};

// What a merged folder's file is to start with, if it has none. One that it has is never changed, so it is an
// error if that lacks a shard's decision, or if two shards disagree.
std::optional<std::string> adjustments_to_bring(const std::vector<AdjustmentsFile>& shards,
                                                const AdjustmentsFile& merged, const Suite& suite,
                                                const Roll& roll);

// The decisions of `before` whose rows were taken out, as when a spreadsheet saves an older copy.
Strings decisions_removed(const AdjustmentsFile& before, const AdjustmentsFile& now);

}  // namespace grader
