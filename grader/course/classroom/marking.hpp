#pragma once

#include <functional>

#include "classroom/intake.hpp"
#include "classroom/markbook.hpp"
#include "examine/examiner.hpp"
#include "store/results_folder.hpp"

namespace grader {

struct MarkingTotals {
  std::size_t reused = 0;
  std::size_t runs = 0;
};

// Gathers the evidence on the book's students, saving each as it finishes, and redoing only what has changed.
// An attempt before the latest is examined only if it may count, or would otherwise be lost.
MarkingTotals examine_class(Examiner& examiner, const Intake& intake, const Ledger& ledger,
                            const ResultsFolder& folder, Markbook& book, bool tries_fixes,
                            const std::function<void()>& on_each);

Manifest manifest_of(Examiner& examiner, const Intake& intake, Shard shard, const Strings& starters);

}  // namespace grader
