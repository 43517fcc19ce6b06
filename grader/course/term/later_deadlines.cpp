#include "term/later_deadlines.hpp"

#include "classroom/staleness.hpp"
#include "mark/lateness.hpp"
#include "os/local_time.hpp"
#include "term/mistake_kinds.hpp"

namespace grader {
namespace {

enum class Timing { of_no_account, late, late_at_no_known_time };

// Whether a later deadline could change this mark.
Timing timing_of(const Handin& handin, const MarkedStudent& marked, const Manifest& manifest) {
  const auto& policy = manifest.suite.rubric.late;
  if (!policy || marked.mark.marks.is_overridden) return Timing::of_no_account;
  const Decisions& decisions = marked.mark.decisions;
  const bool has_a_choice = policy->attempt != LatePolicy::Choice::latest && !handin.earlier.empty() &&
                            decision_on(decisions, "attempt") == nullptr;
  if (!has_a_choice && !(policy->has_a_cost() && marked.row.has_program)) return Timing::of_no_account;
  Timing timing = Timing::of_no_account;
  for (std::size_t attempt = 0; attempt <= handin.earlier.size(); ++attempt) {
    if (!has_a_choice && attempt != marked.mark.attempt) continue;
    const Lateness lateness =
        lateness_of(handin.at(attempt), manifest.roll, manifest.suite.rubric, decisions);
    if (lateness.by) timing = Timing::late;
    if (!lateness.by && (lateness.is_late == true || (lateness.is_undated && policy->has_a_cost())))
      return Timing::late_at_no_known_time;
  }
  return timing;
}

DatedMark dated_mark(const MarkedStudent& marked, Strings kinds) {
  const StudentRow& row = marked.row;
  DatedMark mark{
      .score = row.standing.final_score(),
      .waits_for = row.trouble,
      .days_late = static_cast<std::size_t>(marked.mark.lateness.days_begun()),
      .has_program = row.has_program && row.status != "no-source" && !row.handin.origin.commit.is_given,
      .is_overridden = marked.mark.marks.is_overridden,
      .kinds_of_mistake = std::move(kinds)};
  if (!mark.score && mark.waits_for.empty())
    mark.waits_for = row.unmarked.empty() ? "It waits for review."
                                          : fmt::format("It waits for review: nobody has marked {}.",
                                                        join(row.unmarked, " or "));
  return mark;
}

// A `due` row would excuse such work however late it was, so none is tried.
void leave_open(HandedWork& work, bool has_extra_days, std::size_t late_days) {
  DatedMark open = work.by_late_days.front();
  if (open.score)
    open.waits_for =
        "An attempt is late, and it is not known by how much. Give `handed-in` in adjustments.csv.";
  open.score.reset();
  if (has_extra_days) work.by_late_days.clear();
  work.by_late_days.resize(late_days + 1, open);
}

struct Latecomer {
  std::size_t student = 0;
  // Before any late day.
  Instant due = 0;
};

}  // namespace

std::vector<HandedWork> works_by_deadline(const ResultsFolder& folder, const Markbook& book,
                                          const std::vector<Adjustment>& rows, const TermPlan& plan) {
  const Manifest& manifest = book.manifest();
  const std::vector<Handin>& handins = book.handins();
  MistakeKinds kinds(folder, book);
  Staleness staleness(rows, {&manifest});
  std::vector<HandedWork> works;
  const auto add_mark = [&](std::size_t student, const Ledger& ledger) {
    const MarkedStudent marked = book.marked_alone(student, ledger);
    const std::string& source = marked.row.standing.source_digest;
    if (works[student].by_late_days.empty())
      works[student].stale = staleness.stale_items(handins[student].student, source, source);
    works[student].by_late_days.push_back(dated_mark(marked, kinds.made_by(student, marked)));
    return timing_of(handins[student], marked, manifest);
  };

  const Ledger as_decided(rows);
  const auto class_due = deadline_for(std::string(everyone), manifest.roll, as_decided);
  std::vector<Latecomer> late;
  std::map<std::size_t, DatedMark> unextended;
  for (std::size_t i = 0; i < handins.size(); ++i) {
    HandedWork& work = works.emplace_back(HandedWork{handins[i]});
    work.handin.earlier.clear();
    const std::size_t extra = plan.arrangement_for(plan.student_called(plan.name_on(handins[i]))).extra_days;
    const Timing timing = add_mark(i, as_decided);
    if (timing == Timing::late_at_no_known_time) leave_open(work, extra > 0, plan.late_days);
    if (timing != Timing::late) continue;
    Instant due = deadline_for(handins[i].student, manifest.roll, as_decided).value_or(0);
    const Instant extended =
        end_of_late_day(class_due.value_or(0), static_cast<long long>(extra), manifest.roll);
    if (extra > 0 && extended > due) {
      due = extended;
      work.without_extra_days = work.by_late_days.front().score;
      unextended[i] = work.by_late_days.front();
      work.by_late_days.clear();
    }
    late.push_back({i, due});
  }

  for (std::size_t days = 0; days <= plan.late_days && !late.empty(); ++days) {
    const auto due_for = [&](const Latecomer& each) {
      return end_of_late_day(each.due, static_cast<long long>(days), manifest.roll);
    };
    std::vector<Adjustment> moved = rows;
    for (const Latecomer& each : late)
      moved.push_back({.student = handins[each.student].student,
                       .item = "due",
                       .value = local_time_text(due_for(each)),
                       .number = static_cast<double>(due_for(each))});
    const Ledger ledger(moved);
    std::vector<Latecomer> still_late;
    for (const Latecomer& each : late) {
      std::vector<DatedMark>& marks = works[each.student].by_late_days;
      const bool is_marked = marks.size() > days;
      if (is_marked || add_mark(each.student, ledger) == Timing::late) still_late.push_back(each);
      if (!is_marked) marks.back().moved_to = local_time_text(due_for(each));
    }
    late = std::move(still_late);
  }
  // A later deadline may bring in a worse attempt.
  for (const auto& [student, before] : unextended) {
    DatedMark& extended = works[student].by_late_days.front();
    if (extended.score && extended.score < before.score) extended = before;
  }
  return works;
}

}  // namespace grader
