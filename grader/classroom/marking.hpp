#pragma once

#include <functional>

#include "classroom/intake.hpp"
#include "examine/examiner.hpp"
#include "store/results_folder.hpp"

namespace grader {

struct MarkingTotals {
  std::size_t reused = 0;
  std::size_t runs = 0;
};

// Gathers the evidence on the shard's students, saving each as it finishes, and redoing only what has
// changed.
MarkingTotals examine_class(Examiner& examiner, const Intake& intake, Shard shard,
                            const ResultsFolder& folder,
                            const std::function<void(const Handin&, Record)>& on_each);

Manifest manifest_of(Examiner& examiner, const Intake& intake, Shard shard, const std::string& starter);

}  // namespace grader
