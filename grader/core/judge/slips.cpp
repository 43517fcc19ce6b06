#include "judge/slips.hpp"

#include "judge/cosmetic.hpp"
#include "text/digest.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

constexpr std::size_t most_differences_read = 100'000;

bool is_in_a_word(char c) { return is_letter(c) || !is_ascii(c); }

std::size_t start_of_word(std::string_view text, std::size_t at) {
  while (at > 0 && is_in_a_word(text[at - 1])) --at;
  return at;
}

std::size_t end_of_word(std::string_view text, std::size_t at) {
  while (at < text.size() && is_in_a_word(text[at])) ++at;
  return at;
}

bool holds_whole(std::string_view text, std::string_view part) {
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    const std::size_t end = at + part.size();
    if ((at == 0 || !is_letter(text[at - 1])) &&
        (end == text.size() || !is_letter(part.back()) || !is_letter(text[end])))
      return true;
  }
  return false;
}

template <typename... Parts>
std::string slip_id(const Parts&... parts) {
  return digest_of("slip", parts...).substr(0, 12);
}

std::optional<std::size_t> first_wait(const Rows& rows, std::size_t from, std::size_t to) {
  const auto found = std::ranges::lower_bound(rows.typed(), from, {}, &TypedLine::offset);
  return found != rows.typed().end() && found->offset <= to ? std::optional(found->offset) : std::nullopt;
}

bool has_any(std::string_view text, std::string_view marks) {
  return text.find_first_of(marks) != std::string_view::npos;
}

std::string only(std::string text, std::string_view marks) {
  std::erase_if(text, [&](char c) { return !has(marks, c); });
  return text;
}

// Wording that is only the word due at `at` may be an entry of a table, unless the marks due after it make it
// a label or a cry. Its letters are counted, and not its words, which a second fault could split.
bool is_lone_word(std::string_view wording, const Rows& due, std::size_t at, std::string_view marks_due) {
  const auto letters = static_cast<std::size_t>(std::ranges::count_if(wording, is_letter));
  return letters > 0 && !has_any(marks_due, ":?!") &&
         letters <= end_of_word(due.text(), at) - start_of_word(due.text(), at) + 1;
}

// The stretches of a program's strings between their fields. With no source, the labels that it printed.
std::set<std::string, std::less<>> wording_of(const std::optional<std::string>& strings,
                                              const Transcript& actual, std::string_view typed) {
  static const RE2 field(R"(\{[^{}'"\n]*(?:['"]([^{}'"\n]*)['"][^{}\n]*)?\}|[{}]|\$[a-zA-Z_]\w*|)"
                         R"(%%|%(?:\(\w+\)|\d\$|,)[-,.\d]*[a-z]|(?:033|1b)\[[\d;]*m)",
                         RE2::Latin1);
  static const RE2 no_label(R"(([:?])|[^:?\n]*(?:\n|$))", RE2::Latin1);
  std::string text = strings ? *strings : actual.output.substr(0, 8 * kilobyte);
  RE2::GlobalReplace(&text, strings ? field : no_label, "\n\\1\n");
  std::set<std::string, std::less<>> wording;
  for (std::string_view line : split(text, '\n')) {
    constexpr std::string_view around = "\"'` \t";
    line = line.substr(0, line.find_last_not_of(around) + 1);
    if (line.empty()) continue;
    line.remove_prefix(line.find_first_not_of(around));
    if (line.size() > 1 && std::ranges::any_of(line, is_in_a_word) && !holds_whole(typed, line))
      wording.emplace(line);
  }
  return wording;
}

}  // namespace

SlipFinder::SlipFinder(const Case& wanted, const Transcript& actual,
                       const std::optional<std::string>& strings, const Suite& suite)
    : wanted_(wanted),
      suite_(suite),
      small_strings_(strings ? std::optional(lower(*strings)) : std::nullopt),
      wording_(wording_of(strings, actual, join(wanted.input, "\n"))),
      expected_(wanted.expected.output, wanted.expected.typed),
      actual_(actual.output, wanted.expected.typed.empty() ? wanted.expected.typed : actual.typed),
      exact_(wanted.expected, actual.output, wanted.comparison, actual.typed),
      cosmetic_(wanted.expected, actual.output, wanted.comparison, actual.typed, Strictness::cosmetic) {
  for (const std::string& line : wanted.input) {
    if (std::ranges::any_of(line, is_in_a_word)) typed_edges_ += {line.front(), line.back()};
  }
}

// The longest piece of wording that was printed whole over these bytes of the output.
std::string_view SlipFinder::wording_over(std::size_t from, std::size_t to) const {
  std::string_view longest;
  for (const std::string& piece : wording_) {
    if (piece.size() <= longest.size() || piece.size() < to - from) continue;
    const auto near = [&](std::size_t reach) {
      return actual_.between(to - std::min(to, reach), from + reach);
    };
    // A short word turns up inside others by chance.
    if (contains(near(piece.size()), piece) &&
        (piece.size() > 3 || holds_whole(near(piece.size() + 1), piece)))
      longest = piece;
  }
  return longest;
}

// Wording owns the spaces, the quotes and the one mark next to it, and so does the end of a row. The rest of
// a gap is part of an answer.
bool SlipFinder::gap_is_wording(Stretch gap) const {
  const auto [start, end, opens_a_row, closes] = gap;
  const bool opens = opens_a_row || start.actual == 0;
  if (!opens && !closes && !wording_over(start.actual - 1, end.actual + 1).empty()) return true;
  std::string ours = plain_form(expected_.between(start.expected, end.expected));
  std::string theirs = plain_form(actual_.between(start.actual, end.actual));
  const std::string_view left = opens ? "" : wording_over(start.actual - 1, start.actual);
  const std::string_view right = closes ? "" : wording_over(end.actual, end.actual + 1);
  const bool is_picked = is_lone_word(left, expected_, start.expected, ours) &&
                         is_lone_word(right, expected_, end.expected, ours);
  const bool follows_wording = !left.empty() && !is_picked;
  const bool ends_a_clause = closes || (!right.empty() && !is_picked);
  std::string answers(opens || follows_wording ? "" : actual_.between(start.actual - 1, start.actual));
  if (!ends_a_clause) answers += actual_.between(end.actual, end.actual + 1);

  // Answers too: a mark that was typed, one that stands alone as in a mask, and a list's last comma.
  std::string kept = answers.empty() ? "" : typed_edges_ + (closes && has(theirs, ',') ? "," : "");
  for (std::string* text : {&ours, &theirs}) {
    if (opens || follows_wording || ends_a_clause)
      std::erase_if(*text, [&](char c) { return has(std::string_view("\"'`"), c) && !has(kept, c); });
    for (const char mark : std::string_view(".,;?!(["))
      kept.append(contains(*text, std::string{' ', mark}) ? 1 : 0, mark);
  }
  if (only(ours, kept) != only(theirs, kept)) return false;

  const auto marks_are_same = [&] { return join(words_of(ours), "") == join(words_of(theirs), ""); };
  const bool is_spacing = marks_are_same();
  static const RE2 ending(R"(\s*(?:[.,;:=?]|!+)?\s*[(\[]?$)");
  static const RE2 opening(R"(^[)\]]?(?:\.+|\s*(?:[,;:=]|[!?]+))?\s*)");
  for (std::string* text : {&ours, &theirs}) {
    if (follows_wording && !answers.empty() && is_digit(answers[0])) std::erase(*text, '#');
    // A dash that ends a prompt is the sign of nothing.
    if (follows_wording && closes && actual_.waits_at(end.actual) && only(*text, "-") == "-")
      std::erase(*text, '-');
    if (ends_a_clause) RE2::Replace(text, ending, "");
    if (follows_wording) RE2::Replace(text, opening, "");
  }
  // Where no number or mark keeps words apart, the spaces do.
  const bool spaces_tell = std::ranges::any_of(answers, is_in_a_word) &&
                           !has_any(answers + ours, "0123456789,.;:!?=+-*/<>%$") &&
                           (!is_picked || ours.empty() || theirs.empty());
  return spaces_tell ? ours == theirs : is_spacing || marks_are_same();
}

bool SlipFinder::word_is_wording(const Slip& slip) const {
  const std::string_view ours = expected_.between(slip.start.expected, slip.end.expected);
  const std::string theirs = lower(actual_.between(slip.start.actual, slip.end.actual));
  const std::string_view next = expected_.between(slip.end.expected, slip.end.expected + 1);
  const std::string_view piece = wording_over(slip.start.actual, slip.end.actual);
  const bool is_picked = is_lone_word(piece, expected_, slip.start.expected, next);
  const std::string right_entry = std::string(ours).append(piece.ends_with(next) ? next : "");
  if (piece.empty() || (is_picked && wording_.contains(right_entry))) return false;
  if (slip.kind == Slip::Kind::letter_case) return true;

  // Where an answer stands, its ending makes "eight" of "eighty", and "day" of "days".
  const std::string_view before =
      trim(expected_.between(expected_.start(slip.start.expected), slip.start.expected));
  const bool is_led_up_to =
      !before.empty() && has_any(before.substr(before.size() - 1), "0123456789:=") && !has_any(next, ":?");
  if ((is_picked || is_led_up_to) && lower(ours).back() != theirs.back()) return false;

  // Hidden cases have no say in a public one, so a student's pack agrees with the whole suite.
  const auto [known, is_new] = is_expected_somewhere_.try_emplace(theirs);
  if (is_new)
    known->second = std::ranges::any_of(suite_.cases, [&](const Case& each) {
      return (wanted_.hidden || !each.hidden) && has_word(each.expected.output, theirs);
    });
  return !known->second;
}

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
