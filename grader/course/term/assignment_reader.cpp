#include "term/assignment_reader.hpp"

#include "classroom/adjustments.hpp"
#include "classroom/publish.hpp"
#include "os/local_time.hpp"
#include "os/parallel.hpp"
#include "term/alike_works.hpp"
#include "term/later_deadlines.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// A mark needs only the briefs, which are quick to read. Markbook::complete() reads the rest of the class,
// such as those whom an earlier release wrote up.
void add_briefs(const ResultsFolder& folder, const Handin& handin, Markbook& book) {
  std::map<std::size_t, Brief> briefs;
  for (std::size_t attempt = 0; attempt <= handin.earlier.size(); ++attempt) {
    const std::string slot = slot_of(handin, attempt);
    if (auto brief = folder.load_brief(slot)) {
      briefs[attempt] = std::move(*brief);
    } else if (attempt == handin.earlier.size() || folder.holds(slot)) {
      return;
    }
  }
  for (auto& [attempt, brief] : briefs) book.add(handin, attempt, {.brief = std::move(brief)});
}

Manifest whole_class_in(const ResultsFolder& folder) {
  const std::string name = folder.path();
  auto manifest = folder.load_manifest();
  if (!manifest || folder.is_unfinished())
    fail("{} is unfinished, since the last run in it was cut short; run its `grader batch` again", name);
  if (manifest->shard.count > 1)
    fail("{} is only shard {}/{}; join the shards with `grader merge`, and give that folder", name,
         manifest->shard.index, manifest->shard.count);
  if (manifest->max_score <= 0)
    fail("{} is marked out of 0, so it has no percentages; give its suite some points, or leave it out",
         name);
  return std::move(*manifest);
}

std::optional<std::string> word_unowned_entries(const Roll& roll) {
  Strings entries;
  for (const Problem& problem : roll.problems) {
    if (problem.student.empty()) entries.push_back(problem.entry);
  }
  if (entries.empty()) return std::nullopt;
  return fmt::format(
      "The download had what could not be put down to any student: {}. Check that it is nobody's work.",
      some_of(entries));
}

MarkedAssignment read_assignment(const PlannedAssignment& planned, const TermPlan& plan,
                                 const fs::path& path) {
  const ResultsFolder folder(path, ResultsFolder::Use::read);
  Markbook book(whole_class_in(folder));
  for (const Handin& handin : book.handins()) add_briefs(folder, handin, book);
  book.complete(folder, 1);
  const Manifest& manifest = book.manifest();
  const Adjustments decided = book.checked(adjustments_in(path), path / adjustments_file, &manifest);

  MarkedAssignment marked{.planned = planned,
                          .max_score = manifest.max_score,
                          .lms = manifest.roll.lms,
                          .is_by_user_name = manifest.roll.is_by_user_name,
                          .due = deadline_for(std::string(everyone), manifest.roll, Ledger(decided.rows)),
                          .works = works_by_deadline(folder, book, decided.rows, plan)};
  if (marked.due) marked.due_text = local_time_text(*marked.due);
  if (auto remark = word_unowned_entries(manifest.roll)) marked.remarks.push_back(std::move(*remark));
  if (auto alike = alike_works_in(path, book.handins())) {
    marked.alike = std::move(*alike);
  } else {
    marked.remarks.emplace_back(
        "Its results.json does not say which pairs stand out, so it has no part in those here. Run its "
        "`grader batch` again.");
  }
  return marked;
}

void require_a_folder_of_its_own(std::size_t index, const TermPlan& plan, const fs::path& base) {
  const std::string& results = plan.assignments[index].results;
  for (std::size_t i = 0; i < index; ++i) {
    if (std::error_code ignored; fs::equivalent(base / plan.assignments[i].results, base / results, ignored))
      fail("{} is the folder of {} too; give each assignment its own", results, plan.assignments[i].name);
  }
}

}  // namespace

MarkedAssignments read_assignments(const TermPlan& plan, const fs::path& base, unsigned jobs) {
  MarkedAssignments all(plan.assignments.size());
  Strings complaints(all.size());
  parallel_for(all.size(), jobs, [&](std::size_t i) {
    const PlannedAssignment& planned = plan.assignments[i];
    try {
      require_a_folder_of_its_own(i, plan, base);
      all[i] = read_assignment(planned, plan, base / planned.results);
    } catch (const Error& error) {
      complaints[i] = fmt::format("{}: {}: {}", planned.place, planned.name, error.what());
    }
  });
  std::erase(complaints, "");
  if (!complaints.empty()) throw Error(join(complaints, "\n"));
  return all;
}

}  // namespace grader
