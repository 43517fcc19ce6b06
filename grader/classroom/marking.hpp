#pragma once

#include "classroom/intake.hpp"
#include "classroom/results_folder.hpp"
#include "grade/grader.hpp"

namespace grader {

struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
  [[nodiscard]] bool holds(std::size_t position) const { return position % count + 1 == index; }
};

struct MarkingTotals {
  std::size_t reused = 0;
  std::size_t runs = 0;
};

// Grades the shard's students, saving each as it finishes, and redoing only what has changed since last time.
MarkingTotals mark_class(Grader& grader, const Intake& intake, Shard shard, const ResultsFolder& folder,
                         const std::function<void()>& on_each);

// What reports need to know of the class as a whole. All shards of one run have the same, but for `shard`.
Json manifest_of(const Suite& suite, const Intake& intake, Shard shard, const std::string& starter);

// A file name that is safe on any system, and is no other student's.
std::string feedback_name(const std::string& student);

}  // namespace grader
