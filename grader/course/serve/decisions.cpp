#include "serve/decisions.hpp"

#include "classroom/adjustments.hpp"
#include "mark/ledger.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string cell_in(const Json& object, const char* name) {
  constexpr std::size_t longest = 8000;
  std::string text(trim(object.value(name, "")));
  if (text.size() > longest) fail("That {} is too long; keep it under {} bytes.", name, longest);
  return text;
}

}  // namespace

std::vector<Adjustment> rows_in(const Json& request, const Manifest& manifest, const std::string& reviewer) {
  const std::string by = cell_in(request, "by");
  std::vector<Adjustment> rows;
  for (const Json& each : request.at("rows"))
    rows.push_back({cell_in(each, "student"), cell_in(each, "item"), cell_in(each, "value"),
                    cell_in(each, "comment"), by.empty() ? reviewer : by});
  require_valid(rows, manifest.suite, manifest.roll);
  return rows;
}

void require_no_conflict(const Json& request, const Adjustments& adjustments, const MarkedClass& marked) {
  const Ledger ledger(adjustments.rows);
  std::map<std::string, std::string> programs;
  for (const StudentRow& row : marked.results.rows) programs[row.handin.student] = row.standing.source_digest;
  for (const Json& row : request.at("rows")) {
    const std::string student = cell_in(row, "student");
    if (row.contains("program") && programs[student] != cell_in(row, "program"))
      throw Conflict("Not saved: this student's program has just changed. Look at it, and save again.");
    const Decisions decisions = ledger.for_student(student);
    const Adjustment* now = decision_on(decisions, cell_in(row, "item"));
    if (now == nullptr || now->student != student ||
        row.value("seen", Strings{}) == Strings{now->value, now->comment})
      continue;
    throw Conflict(fmt::format("Not saved: {} has just set {} to {}. Save again to replace that.",
                               now->by.empty() ? "someone" : now->by, now->item,
                               in_quotes(now->item == "comment" ? now->comment : now->value)));
  }
}

}  // namespace grader
