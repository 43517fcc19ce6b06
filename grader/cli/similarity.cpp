#include "classroom/comparison.hpp"
#include "classroom/intake.hpp"
#include "cli/class_options.hpp"
#include "report/likeness.hpp"
#include "source/listing.hpp"

namespace grader {
namespace {

int run_similarity(const Invocation& call) {
  const bool json = call.choice("format", {"text", "json"}) == "json";
  Suite any_task;
  any_task.languages = bundled_languages();
  const Intake intake = take_in(call.operands[0], any_task, intake_options_from(call));
  ClassPrograms students{intake.handed.size(), [&](std::size_t i) {
                           const auto submission = intake.submission_of(intake.handed[i].back(), any_task);
                           return submission ? listing_of(*submission, {}) : Listing{};
                         }};
  for (std::size_t i = 0; i < students.count; ++i) {
    if (!intake.roll.handins[i].is_read_in_full()) students.unread.insert(i);
  }
  const Resemblances likeness = compare_programs(students, older_programs_from(call, any_task),
                                                 starters_from(call, any_task), jobs_from(call));
  LikenessNames names;
  for (const Handin& handin : intake.roll.handins) names.students.push_back(handin.student);
  call.out << (json ? dump(likeness_json(likeness, names)) : likeness_text(likeness, names));
  return exit_well;
}

}  // namespace

Command similarity_command() {
  return {"similarity",
          "rank pairs of submissions by how alike they are",
          {"SUBMISSIONS"},
          "download.zip --starter skeleton.cpp --against last-year.zip",
          1,
          1,
          {{"format", "FORMAT", "text (default) or json"},
           starter_option,
           against_option,
           assignment_option,
           charset_option,
           from_option(),
           prefix_option,
           usernames_option},
          run_similarity};
}

}  // namespace grader
