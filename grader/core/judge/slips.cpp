#include "judge/slips.hpp"

#include "judge/cosmetic.hpp"
#include "judge/word_edges.hpp"
#include "text/digest.hpp"

namespace grader {
namespace {

constexpr std::size_t most_differences_read = 100'000;

template <typename... Parts>
std::string slip_id(const Parts&... parts) {
  return digest_of("slip", parts...).substr(0, 12);
}

std::optional<std::size_t> first_wait(const Rows& rows, std::size_t from, std::size_t to) {
  const auto found = std::ranges::lower_bound(rows.typed(), from, {}, &TypedLine::offset);
  return found != rows.typed().end() && found->offset <= to ? std::optional(found->offset) : std::nullopt;
}

}  // namespace

// Ids rest on this, and stored decisions name them, so it must not follow changes to what wording is.
bool SlipFinder::may_name_a_place(std::string_view text) const {
  const std::string small = lower(text);
  if (small_strings_) return holds_whole(*small_strings_, small);
  const std::string_view word = std::string_view(small).substr(0, end_of_word(small, 0));
  return std::ranges::none_of(wanted_.input,
                              [&](const std::string& line) { return holds_whole(lower(line), word); });
}

// Numbers and answers are passed over, since they differ from case to case.
std::string SlipFinder::word_before(Position at) const {
  if (at.actual == 0) return "";
  const std::size_t start = actual_.start(at.actual - 1);
  const std::string_view row = actual_.between(start, at.actual);
  for (std::size_t end = row.size(); end > 0; --end) {
    if (!is_in_a_word(row[end - 1])) continue;
    const std::size_t first = start_of_word(row, end);
    const std::string_view after = row.substr(end);
    // A word that stands apart from the marks after it is one of several that this statement prints.
    const bool is_adjacent = std::ranges::none_of(after, is_alphanumeric);
    if (may_name_a_place(is_adjacent ? trim(row.substr(first)) : row.substr(first, end - first)))
      return lower(row.substr(first, end - first)) + (is_adjacent ? "" : "...");
    end = first + 1;
  }
  return "";
}

std::string SlipFinder::word_after(Position at) const {
  const std::string_view row = actual_.between(at.actual, actual_.end(at.actual));
  for (std::size_t first = 0; first < row.size(); ++first) {
    const std::string_view word = row.substr(first, end_of_word(row, first) - first);
    if (!word.empty() && may_name_a_place(word)) return lower(word);
    first += word.size();
  }
  return "";
}

void SlipFinder::add_part(Stretch part, Reading& reading) const {
  auto& [start, end, opens_a_row, closes_a_row] = part;
  if (!exact_.mismatch(start, end)) return;
  if (!gap_is_wording(part)) reading.is_in_an_answer = true;
  const auto both_have_more = [&] {
    return part.start.expected < part.end.expected && part.start.actual < part.end.actual;
  };
  while (both_have_more() && expected_.text()[start.expected] == actual_.text()[start.actual])
    start = {start.expected + 1, start.actual + 1};
  while (both_have_more() && expected_.text()[end.expected - 1] == actual_.text()[end.actual - 1])
    end = {end.expected - 1, end.actual - 1};
  std::string wanted(expected_.between(start.expected, end.expected));
  std::string got(actual_.between(start.actual, end.actual));
  const bool is_spacing = trim(wanted).empty() && trim(got).empty();
  // A column is padded by another amount in each row.
  if (is_spacing) {
    for (std::string* text : {&wanted, &got})
      text->erase(std::unique(text->begin(), text->end()), text->end());
  }
  // Either of the statements around a line break may have printed it.
  const bool is_a_blank_line = opens_a_row && is_spacing && contains(wanted + got, "\n");
  const bool ends_the_output = is_spacing && contains(wanted, "\n") && end.actual == actual_.text().size();
  const std::string place = is_a_blank_line || ends_the_output ? ""
                            : opens_a_row                      ? "^" + word_after(end)
                                                               : word_before(start) + "$";
  reading.slips.push_back(
      {is_spacing ? Slip::Kind::spacing : Slip::Kind::punctuation, slip_id(place, wanted, got), start, end,
       !is_spacing && (wanted + got).find_first_not_of("\"'`()[] \n") == std::string::npos});
}

// The end of one row, the blank lines, and the start of the next row are each their own.
void SlipFinder::add_parts(Stretch gap, Reading& reading) const {
  const auto [start, end, opens_a_row, closes_a_row] = gap;
  const std::string_view wanted = expected_.between(start.expected, end.expected);
  const std::string_view got = actual_.between(start.actual, end.actual);
  const auto in_both = [&gap](std::size_t ours, std::size_t theirs) {
    return Position{gap.start.expected + ours, gap.start.actual + theirs};
  };
  Position tail_end = start;
  if (!opens_a_row) {
    if (!contains(wanted, "\n") || !contains(got, "\n")) return add_part(gap, reading);
    add_part({start, in_both(wanted.find('\n'), got.find('\n')), false, true}, reading);
    tail_end = in_both(wanted.find('\n') + 1, got.find('\n') + 1);
  }
  const Position head = in_both(wanted.rfind('\n') + 1, got.rfind('\n') + 1);
  add_part({tail_end, head, true, true}, reading);
  add_part({head, end, true, closes_a_row}, reading);
}

std::optional<SlipFinder::Reading> SlipFinder::read_gap(Position mismatch) const {
  const auto [start, end] = cosmetic_.passed_over_around(mismatch);
  if (end == mismatch) return std::nullopt;
  Reading reading{.end = end};
  const auto ours = first_wait(expected_, start.expected, end.expected);
  const auto theirs = first_wait(actual_, start.actual, end.actual);
  const Position wait = ours && theirs ? Position{*ours, *theirs} : end;
  const bool is_last = end.actual == actual_.text().size();
  add_parts({start, wait, start == Position{}, is_last || (ours && theirs)}, reading);
  add_parts({wait, end, true, is_last}, reading);
  return reading;
}

std::optional<SlipFinder::Reading> SlipFinder::read_word(Position mismatch) const {
  const std::string_view wanted = expected_.text();
  const std::string_view got = actual_.text();
  const std::size_t back = std::min(mismatch.expected - start_of_word(wanted, mismatch.expected),
                                    mismatch.actual - start_of_word(got, mismatch.actual));
  const Position start{mismatch.expected - back, mismatch.actual - back};
  const auto misspelt = misspelt_start(wanted.substr(start.expected), got.substr(start.actual), wanted);
  Position end =
      misspelt ? Position{start.expected + misspelt->expected, start.actual + misspelt->actual} : start;
  const auto goes_on = [&] {
    return end.expected < wanted.size() && end.actual < got.size() && is_in_a_word(got[end.actual]);
  };
  while (!misspelt && goes_on()) {
    const auto taken = alike_start(wanted.substr(end.expected), got.substr(end.actual));
    if (!taken) break;
    end = {end.expected + taken->expected, end.actual + taken->actual};
  }
  if (end.expected <= mismatch.expected && end.actual <= mismatch.actual) return std::nullopt;

  const std::string_view ours = expected_.between(start.expected, end.expected);
  const std::string_view theirs = actual_.between(start.actual, end.actual);
  const bool is_another_spelling = misspelt && lower(ours) != lower(theirs);

  const Slip slip = is_another_spelling
                        ? Slip{Slip::Kind::spelling, slip_id(lower(ours), lower(theirs)), start, end}
                        : Slip{Slip::Kind::letter_case, slip_id(ours, theirs), start, end};
  return Reading{{slip}, end, !word_is_wording(slip)};
}

std::optional<SlipFinder::Reading> SlipFinder::read(Position mismatch) const {
  auto gap = read_gap(mismatch);
  auto word = read_word(mismatch);
  if (!gap || !word) return gap ? gap : word;
  // "presss " for "press " starts like a missing space, and "Entera" for "Enter a" like a letter too many.
  const auto reach = [&](const Reading& reading) {
    return cosmetic_.mismatch(reading.end).value_or(cosmetic_.end());
  };
  return reach(*word) > reach(*gap) ? word : gap;
}

std::optional<Slip> SlipFinder::at(Position mismatch) const {
  const auto reading = read(mismatch);
  if (!reading || reading->slips.empty() || reading->is_in_an_answer) return std::nullopt;
  const auto found = std::ranges::find_if(reading->slips, [&](const Slip& slip) {
    return slip.end.expected >= mismatch.expected && slip.end.actual >= mismatch.actual;
  });
  return found == reading->slips.end() ? reading->slips.back() : *found;
}

std::vector<Slip> SlipFinder::all() const {
  std::vector<Slip> slips;
  std::optional<std::size_t> row_in_other_case;
  std::optional<std::size_t> row_enclosed;
  Position agreed;
  for (std::size_t count = 0; count < most_differences_read; ++count) {
    const auto mismatch = exact_.mismatch(agreed);
    if (!mismatch && !slips.empty()) return slips;
    const Position at = mismatch.value_or(agreed);
    auto reading = mismatch ? read(at) : std::nullopt;
    // The text at the edge of a pattern cannot be cut up, so the rest of its row is one slip.
    if (!reading && (!mismatch || !wanted_.expected.holes.empty()))
      reading = Reading{{{Slip::Kind::punctuation, slip_id(shape_of(expected_.row(at.expected))), at, at}},
                        {expected_.end(at.expected), actual_.end(at.actual)}};
    if (!reading || reading->is_in_an_answer) return {};
    for (const Slip& slip : reading->slips) {
      // The capitals of a row are one slip, which is known by the first. So are its quotes and brackets.
      const std::size_t row = expected_.start(slip.start.expected);
      if (slip.encloses && std::exchange(row_enclosed, row) == row) continue;
      if (slip.kind == Slip::Kind::letter_case && std::exchange(row_in_other_case, row) == row) continue;
      if (std::ranges::find(slips, slip.id, &Slip::id) == slips.end()) slips.push_back(slip);
    }
    if (std::exchange(agreed, reading->end) == reading->end || !mismatch) return slips;
  }
  return {};
}

}  // namespace grader
