#include "explore/patterns.hpp"

#include <re2/re2.h>

#include <map>
#include <set>

#include "judge/matcher.hpp"
#include "judge/meaning.hpp"
#include "judge/rows.hpp"
#include "suite/forms.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

// By offset in the output: the size of the stretch, and the hole that stands for it.
using Places = std::map<std::size_t, std::pair<std::size_t, KnownHole>>;

std::string with_any_numbers(std::string_view text) {
  static const RE2 number(R"((?:\\-)?\d+)");
  std::string pattern = RE2::QuoteMeta(std::string(text));
  RE2::GlobalReplace(&pattern, number, R"(-?\\d+)");
  return pattern;
}

bool place(const Rows& rows, std::size_t start, const std::string& before, const std::string& inside,
           const std::string& after, const KnownHole& hole, Places& places) {
  if (hole.hole.reply) return false;
  const std::string& pattern = hole.pattern;
  const std::string whole = before + "(" + inside + ")" + after;
  const std::string_view row = rows.between(start, rows.end(start));
  re2::StringPiece found;
  if (!RE2::PartialMatch(re2::StringPiece(row.data(), row.size()), regex_for(whole), &found)) return false;
  const auto offset = static_cast<std::size_t>(found.data() - rows.text().data());
  const bool overlaps = std::ranges::any_of(places, [&](const auto& other) {
    return other.first <= offset + found.size() - (found.empty() ? 0 : 1) &&
           offset < other.first + std::max<std::size_t>(other.second.first, 1);
  });
  const bool fits = RE2::FullMatch(found, regex_for(pattern));
  if (!overlaps && fits) places[offset] = {found.size(), hole};
  return !overlaps && fits;
}

std::string lead_of(const KnownHole& hole) {
  return (hole.opens_row ? "^" : "") + with_any_numbers(hole.before);
}
std::string tail_of(const KnownHole& hole) {
  return with_any_numbers(hole.after) + (hole.closes_row ? "$" : "");
}

std::string prompt_before(const Rows& rows, std::size_t offset) {
  return offset > 0 && rows.waits_at(offset) ? shape_of(rows.row(offset - 1)) : "";
}

Expectation with_places(const Transcript& dialogue, const Places& places) {
  Expectation expected = expectation_from(dialogue);
  for (auto each = places.rbegin(); each != places.rend(); ++each) {
    const auto& [size, known] = each->second;
    const std::string& pattern = known.inside;
    const std::size_t grown = pattern.size() + 4;
    expected.output.replace(each->first, size, "{{" + pattern + "}}");
    for (Hole& later : expected.holes) later.offset += grown - size;
    for (TypedLine& line : expected.typed) line.offset += line.offset > each->first ? grown - size : 0;
    Hole& added = *expected.holes.insert(expected.holes.begin(), known.hole);
    std::tie(added.offset, added.size) = std::pair(each->first, grown);
  }
  return expected;
}

// The reply that starts at a row, if it has the meaning that the hole asks for.
bool place_reply(const Rows& rows, std::size_t start, const KnownHole& known, Places& places) {
  const std::size_t next = rows.typed_by(start);
  const std::size_t end = next < rows.typed().size() ? rows.typed()[next].offset : rows.text().size();
  if (!known.hole.reply || !rows.between(start, end).starts_with(known.before) ||
      check_reply(*known.hole.reply, rows.between(start + known.before.size(), end)))
    return false;
  places[start + known.before.size()] = {end - start - known.before.size(), known};
  return true;
}

// Where the suite leaves the wording after a prompt open, so does the new case.
void place_replies(const Rows& rows, const std::vector<KnownHole>& holes, Places& places) {
  const KnownHole anything{.hole = {.written = "anything", .reply = Reply{{Meaning{"any text"}}}},
                           .inside = "any text"};
  std::set<std::size_t> starts{0};
  for (const TypedLine& line : rows.typed()) starts.insert(line.offset);
  const bool is_all_free = std::ranges::any_of(
      holes, [](const KnownHole& each) { return each.hole.reply && each.hole.offset == 0; });
  for (const std::size_t start : starts) {
    std::vector<KnownHole> open;
    std::ranges::copy_if(holes, std::back_inserter(open), [&](const KnownHole& each) {
      return each.hole.reply && each.hole.reply->never.empty() &&
             (is_all_free || (start > 0 && each.answers_prompt == prompt_before(rows, start)));
    });
    if (open.empty() || start == rows.text().size()) continue;
    std::stable_partition(open.begin(), open.end(),
                          [](const KnownHole& each) { return each.hole.written != "anything"; });
    open.push_back(anything);
    static_cast<void>(std::ranges::any_of(
        open, [&](const KnownHole& each) { return place_reply(rows, start, each, places); }));
  }
}

}  // namespace

std::vector<KnownHole> holes_of(const Case& wanted, const Transcript* reference) {
  const Expectation& expected = wanted.expected;
  const Rows rows(expected.output, expected.typed);
  std::vector<KnownHole> known;
  for (std::size_t i = 0; i < expected.holes.size(); ++i) {
    const Hole& hole = expected.holes[i];
    const std::size_t end = hole.offset + hole.size;
    const std::size_t row_start = rows.start(hole.offset);
    const std::size_t row_end = rows.waits_at(end) ? end : rows.end(end);
    const std::size_t from =
        std::max(row_start, i == 0 ? 0 : expected.holes[i - 1].offset + expected.holes[i - 1].size);
    const std::size_t to =
        std::min(row_end, i + 1 == expected.holes.size() ? row_end : expected.holes[i + 1].offset);
    KnownHole& found = known.emplace_back(
        KnownHole{std::string(expected.pattern(hole)), std::string(rows.between(from, hole.offset)),
                  std::string(rows.between(end, to)), from == row_start, to == row_end, std::nullopt,
                  prompt_before(rows, hole.offset), hole, std::string(expected.inside(hole))});
    if (reference == nullptr || hole.reply) continue;
    const Matcher matcher(expected, reference->output, wanted.comparison, reference->typed);
    const auto starts = matcher.counterparts({}, hole.offset);
    const auto ends = matcher.counterparts({}, to);
    if (starts.empty() || ends.empty() || ends.back() < starts.back() + found.after.size()) continue;
    found.printed = reference->output.substr(starts.back(), ends.back() - found.after.size() - starts.back());
  }
  return known;
}

Expectation with_known_holes(const Transcript& dialogue, const std::vector<KnownHole>& holes) {
  const Rows rows(dialogue.output, dialogue.typed);
  Places places;
  place_replies(rows, holes, places);
  for (std::size_t start = 0; start < dialogue.output.size() && !holes.empty(); start = rows.end(start)) {
    const std::size_t placed_before = places.size();
    for (const KnownHole& hole : holes) {
      if (hole.printed)
        place(rows, start, lead_of(hole), with_any_numbers(*hole.printed), tail_of(hole), hole, places);
    }
    for (const KnownHole& hole : holes) {
      const bool has_context = !trim(hole.before + hole.after).empty();
      if (has_context) place(rows, start, lead_of(hole), hole.pattern, tail_of(hole), hole, places);
      // The suite leaves the wording of this reply open, and has no pattern for this branch of it.
      const bool is_free_reply = !has_context && !hole.hole.reply && !hole.answers_prompt.empty() &&
                                 hole.answers_prompt == prompt_before(rows, start);
      if (is_free_reply && places.size() == placed_before)
        place(rows, start, "^", ".*\\n?", "$", {.pattern = ".*\\n?", .inside = ".*\\n?"}, places);
    }
  }
  return with_places(dialogue, places);
}

Expectation with_own_holes(const Transcript& dialogue, const Case& old) {
  const Rows rows(dialogue.output, dialogue.typed);
  const Rows old_rows(old.expected.output, old.expected.typed);
  std::set<std::string_view> literal_rows;
  for (std::size_t start = 0; start < old_rows.text().size(); start = old_rows.end(start))
    literal_rows.insert(old_rows.row(start));
  Places places;
  std::size_t from = 0;
  for (const KnownHole& hole : holes_of(old, nullptr)) {
    if (const std::size_t turn = old_rows.typed_by(hole.hole.offset); hole.hole.reply) {
      if (turn <= dialogue.typed.size())
        place_reply(rows, turn == 0 ? 0 : dialogue.typed[turn - 1].offset, hole, places);
      continue;
    }
    const auto place_from = [&](const std::string& lead, const std::string& tail) {
      for (std::size_t start = from; start < dialogue.output.size(); start = rows.end(start)) {
        if (literal_rows.contains(rows.row(start)) ||
            !place(rows, start, lead, hole.pattern, tail, hole, places))
          continue;
        from = start;
        return true;
      }
      return false;
    };
    // With the text on both sides of it, then on one, then on neither.
    if (place_from(lead_of(hole), tail_of(hole))) continue;
    if (!trim(hole.before).empty() && place_from(with_any_numbers(hole.before), "")) continue;
    if (!trim(hole.after).empty() && !hole.pattern.starts_with('.') &&
        place_from("", with_any_numbers(hole.after)))
      continue;
    if (!hole.pattern.starts_with('.') && !RE2::FullMatch("", hole.pattern)) place_from("", "");
  }
  return with_places(dialogue, places);
}

}  // namespace grader
