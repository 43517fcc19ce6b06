#include "classroom/adjustment_history.hpp"

#include "classroom/adjustment_sheet.hpp"
#include "mark/trails.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// By student and item. The last row is in force.
using Histories = std::map<std::pair<std::string, std::string>, std::vector<Adjustment>>;

Histories histories_of(const std::vector<Adjustment>& rows) {
  Histories histories;
  for (const Adjustment& row : rows) histories[{row.student, row.item}].push_back(row);
  return histories;
}

// It agrees, or has gone on from there.
bool takes_account_of(const std::vector<Adjustment>& ours, const std::vector<Adjustment>& theirs) {
  if (ours.empty()) return theirs.back().withdraws;
  auto next = theirs.begin();
  for (const Adjustment& row : ours) {
    if (next != theirs.end() && say_the_same(row, *next)) ++next;
  }
  return next == theirs.end() || say_the_same(ours.back(), theirs.back());
}

}  // namespace

std::optional<std::string> adjustments_to_bring(const std::vector<AdjustmentsFile>& shards,
                                                const AdjustmentsFile& merged, const Suite& suite,
                                                const Roll& roll) {
  const bool is_new = merged.bytes.empty();
  std::string bytes = merged.bytes;
  for (const AdjustmentsFile& shard : shards) {
    std::vector<Adjustment> brought;
    Histories ours = histories_of(read_adjustments(bytes, merged.name, suite, roll));
    for (const auto& [key, theirs] : histories_of(read_adjustments(shard.bytes, shard.name, suite, roll))) {
      const std::vector<Adjustment>& known = ours[key];
      if (takes_account_of(known, theirs)) continue;
      if (!is_new)
        fail(
            "{}:{}: this decision is not in {}, so the merge would lose it; copy the row there, or remove it",
            shard.name, theirs.back().line, merged.name);
      if (!known.empty() && !takes_account_of(theirs, known))
        fail("{}:{}: another shard has {} for this student and item; make them agree", shard.name,
             theirs.back().line, in_quotes(known.back().value));
      append(brought, theirs);
    }
    if (!brought.empty()) bytes = AdjustmentSheet(bytes, merged.name).with_rows(brought);
  }
  return is_new && !bytes.empty() ? std::optional(bytes) : std::nullopt;
}

Strings decisions_removed(const AdjustmentsFile& before, const AdjustmentsFile& now) {
  if (now.bytes.starts_with(before.bytes)) return {};
  // A spreadsheet drops the zeros at the start of an id.
  const auto in = [](const AdjustmentsFile& file) {
    std::vector<Adjustment> rows = AdjustmentSheet(file.bytes, file.name).rows();
    for (Adjustment& row : rows) {
      row.student =
          lower(row.student.substr(std::min(row.student.find_first_not_of('0'), row.student.size())));
      row.item = lower(row.item);
    }
    return histories_of(rows);
  };
  Histories left = in(now);
  Strings removed;
  for (const auto& [key, rows] : in(before)) {
    if (left[key].size() < rows.size() && !rows.back().value.starts_with("none") &&
        (left[key].empty() || !say_the_same(left[key].back(), rows.back())))
      removed.push_back(fmt::format("{},{},{}", key.first, key.second, rows.back().value));
  }
  return removed;
}

}  // namespace grader
