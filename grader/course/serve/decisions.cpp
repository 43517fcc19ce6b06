#include "serve/decisions.hpp"

#include "classroom/adjustment_sheet.hpp"
#include "classroom/adjustments.hpp"
#include "mark/items.hpp"
#include "mark/trails.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string cell_in(const Json& object, const char* name) {
  constexpr std::size_t longest = 8000;
  std::string text(trim(object.value(name, "")));
  if (text.size() > longest) fail("That {} is too long; keep it under {} bytes.", name, longest);
  return text;
}

void require_seen(const Json& asked, const Adjustment& held) {
  const Strings seen = asked.value("seen", Strings{});
  if (seen.size() == 2 && say_the_same({.value = seen[0], .comment = seen[1]}, held)) return;
  throw Conflict(fmt::format("Not saved: {} has just set {} to {}.", held.by.empty() ? "someone" : held.by,
                             held.item, in_quotes(is_only_words(held.item) ? held.comment : held.value)));
}

}  // namespace

std::vector<Adjustment> rows_in(const Json& request, const Manifest& manifest, const Adjustments& adjustments,
                                const MarkedClass& marked, const std::string& reviewer) {
  const std::string by = cell_in(request, "by").empty() ? reviewer : cell_in(request, "by");
  auto trails = trails_of(adjustments.rows);
  std::vector<Adjustment> wanted;
  for (const Json& each : request.at("rows")) {
    const Adjustment row{cell_in(each, "student"), cell_in(each, "item"), cell_in(each, "value"),
                         cell_in(each, "comment"), by};
    const Trail& trail = trails[{row.student, row.item}];
    if (each.value("undo", false) && trail.empty()) throw Conflict("Not undone: someone has just done that.");
    wanted.push_back(each.value("undo", false) ? undoing(trail, by) : row);
  }
  wanted = as_valid(std::move(wanted), adjustments.rows, manifest.suite, manifest.roll);

  std::map<std::string, const StudentRow*> students;
  for (const StudentRow& row : marked.results.rows) students[row.handin.student] = &row;
  std::vector<Adjustment> rows;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const Adjustment& row = wanted[i];
    const Json& asked = request.at("rows").at(i);
    const StudentRow* student = students[row.student];
    if (asked.contains("program") && student != nullptr &&
        student->standing.source_digest != cell_in(asked, "program"))
      throw Conflict("Not saved: this student's program has just changed. Look at it first.");
    const Trail& trail = trails[{row.student, row.item}];
    const bool holds = !trail.empty() && !trail.back().row.withdraws;
    const bool is_stale = student != nullptr && has(student->stale, row.item);
    const bool is_an_undo = asked.value("undo", false);
    const bool is_the_same = !is_an_undo && (holds ? say_the_same(trail.back().row, row) : row.withdraws);
    if (is_the_same && !is_stale) continue;
    if (holds) require_seen(asked, trail.back().row);
    if (!holds && is_an_undo && !asked.value("seen", Strings{}).empty())
      throw Conflict("Not undone: someone has just taken that back.");
    rows.emplace_back(row).by += is_the_same ? confirmation_mark : "";
  }
  return rows;
}

Json request_for_items_of(const fs::path& other, const Manifest& manifest, const Adjustments& adjustments) {
  const fs::path file = fs::is_directory(other) ? other / adjustments_file : other;
  std::vector<Adjustment> definitions = AdjustmentSheet(read_file(file, 16 * megabyte), file).rows();
  std::erase_if(definitions, [](const Adjustment& row) { return !lower(row.item).starts_with(defining); });
  if (definitions.empty())
    fail("{} defines no items; give the results folder of an assignment that has some", file.string());
  // Taking them back spells them as this class does, and checks nothing.
  std::vector<Adjustment> names = definitions;
  for (Adjustment& row : names) row.value = "none";
  names = as_valid(std::move(names), adjustments.rows, manifest.suite, manifest.roll);
  Json rows = Json::array();
  Strings done;
  for (const Adjustment& row : adjustments.rows) done.push_back(row.item);
  for (const Adjustment& name : names) {
    if (has(done, name.item)) continue;
    done.push_back(name.item);
    const auto later =
        std::ranges::find(names.rbegin(), names.rend(), name.item, &Adjustment::item) - names.rbegin();
    const Adjustment& last = definitions.rbegin()[later];
    rows.push_back(
        {{"student", everyone}, {"item", name.item}, {"value", last.value}, {"comment", last.comment}});
  }
  return {{"rows", rows}};
}

}  // namespace grader
