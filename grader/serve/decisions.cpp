#include "serve/decisions.hpp"

#include "classroom/adjustment_sheet.hpp"
#include "classroom/adjustments.hpp"
#include "mark/ledger.hpp"
#include "text/unicode.hpp"

namespace grader {

std::vector<Proposal> proposals_in(const Json& request, const Manifest& manifest) {
  constexpr std::size_t most_rows = 100;
  static constexpr std::size_t longest_cell = 8000;
  const auto cell = [](const Json& object, const char* name) {
    const std::string text(trim(object.value(name, "")));
    if (text.size() > longest_cell) fail("That {} is too long; keep it under {} bytes.", name, longest_cell);
    return text;
  };
  if (request.at("rows").size() > most_rows) fail("Send at most {} rows at once.", most_rows);
  std::vector<Proposal> proposals;
  for (const Json& each : request.at("rows")) {
    const Adjustment row{cell(each, "student"), cell(each, "item"), cell(each, "value"),
                         cell(each, "comment"), cell(request, "by")};
    require_valid(row, manifest.suite, manifest.roll);
    proposals.push_back({row, each.value("seen", Strings{}), each.value("program", "")});
  }
  return proposals;
}

void require_no_conflict(const std::vector<Proposal>& proposals, const Adjustments& adjustments,
                         const MarkedClass& marked) {
  const std::vector<Adjustment> in_force = Ledger(adjustments.rows).in_force();
  for (const Proposal& proposal : proposals) {
    const Adjustment& row = proposal.row;
    for (const StudentRow& each : marked.results.rows) {
      if (each.handin.student == row.student && each.standing.source_digest != proposal.program)
        throw Conflict("Not saved: this student's program has just changed. Look at it, and save again.");
    }
    const auto now = std::ranges::find_if(in_force, [&](const Adjustment& each) {
      return each.student == row.student && each.item == row.item;
    });
    if (now == in_force.end() || proposal.seen == Strings{now->value, now->comment}) continue;
    throw Conflict(fmt::format("Not saved: {} has just set {} to {}. Save again to replace that.",
                               now->by.empty() ? "someone" : now->by, now->item,
                               in_quotes(now->item == "comment" ? now->comment : now->value)));
  }
}

std::string with_proposals(std::string bytes, const std::string& file,
                           const std::vector<Proposal>& proposals) {
  for (const Proposal& proposal : proposals) bytes = AdjustmentSheet(bytes, file).with_row(proposal.row);
  return bytes;
}

}  // namespace grader
