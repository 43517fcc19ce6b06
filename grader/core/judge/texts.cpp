#include "judge/texts.hpp"

#include <map>

#include "judge/cosmetic.hpp"
#include "judge/rows.hpp"
#include "judge/word_edges.hpp"

namespace grader {
namespace {

struct Occurrence {
  std::size_t start = 0;
  std::size_t end = 0;
};

class TextFinder {
 public:
  TextFinder(std::string_view output, const Comparison& comparison)
      : output_(output), comparison_(comparison) {}

  [[nodiscard]] std::optional<Occurrence> exactly(const std::string& text, std::size_t from) const {
    const std::size_t as_it_is = output_.find(text, from);
    const bool forgives =
        comparison_.tolerance || comparison_.ignore.letter_case || comparison_.ignore.any_space();
    if (const auto found = forgives ? search(text, from, as_it_is, Strictness::exact) : std::nullopt)
      return found;
    if (as_it_is == std::string_view::npos) return std::nullopt;
    return Occurrence{as_it_is, as_it_is + text.size()};
  }

  [[nodiscard]] std::optional<Occurrence> with_slips(const std::string& text, std::size_t from) const {
    if (std::ranges::none_of(text, is_in_a_word)) return std::nullopt;
    auto found = search(text, from, output_.size(), Strictness::cosmetic);
    if (!found) return std::nullopt;
    // The marks at either end of the text were passed over, though the run may well have them.
    const std::vector<bool> is_mark = cosmetic_bytes(text, {});
    const auto head = static_cast<std::size_t>(std::ranges::find(is_mark, false) - is_mark.begin());
    std::size_t tail = text.size();
    while (tail > head && is_mark[tail - 1]) --tail;
    for (std::size_t i = head; i-- > 0;) {
      if (found->start > from && output_[found->start - 1] == text[i]) --found->start;
    }
    for (std::size_t i = tail; i < text.size(); ++i) {
      if (output_.substr(found->end).starts_with(text[i])) ++found->end;
    }
    return found;
  }

  // The longest start of the text that was printed, if that is enough to know it by.
  [[nodiscard]] std::optional<Occurrence> start_of(std::string_view text, std::size_t from) const {
    constexpr std::size_t least = 4;
    std::optional<Occurrence> longest;
    for (std::size_t size = std::max(least, std::min(text.find(' '), text.size() / 2)); size < text.size();
         ++size) {
      from = output_.find(text.substr(0, size), from);
      if (from == std::string_view::npos) break;
      longest = Occurrence{from, from + size};
    }
    return longest;
  }

 private:
  [[nodiscard]] bool is_inside_a_word(std::size_t at) const {
    const auto is_part = [](char c) { return is_in_a_word(c) || is_digit(c); };
    return at > 0 && at < output_.size() && is_part(output_[at - 1]) && is_part(output_[at]);
  }

  // The end of a number is not near the whole of it.
  [[nodiscard]] bool is_inside_a_number(std::size_t at) const {
    return at > 0 && number_length(output_.substr(at - 1, 3)) > 1;
  }

  [[nodiscard]] std::optional<Occurrence> search(const std::string& text, std::size_t from, std::size_t until,
                                                 Strictness strictness) const {
    const Expectation expected{.output = text};
    const Matcher matcher(expected, output_, comparison_, {}, strictness);
    const bool is_exact = strictness == Strictness::exact;
    for (std::size_t at = from; at < std::min(until, output_.size()); ++at) {
      at = matcher.passed_over_around({0, at}).second.actual;
      if (at >= std::min(until, output_.size())) break;
      if ((!is_exact && is_inside_a_word(at)) ||
          ((!is_exact || comparison_.tolerance) && is_inside_a_number(at)))
        continue;
      const auto ends = matcher.counterparts({0, at}, text.size());
      if (!ends.empty() && (is_exact || !is_inside_a_word(ends.front()))) return Occurrence{at, ends.front()};
    }
    return std::nullopt;
  }

  std::string_view output_;
  const Comparison& comparison_;
};

// Expects the text in place of what is most like it, or else after all the output.
void tell_of_absence(Compared& reading, Unmet unmet, const std::optional<Occurrence>& near) {
  const Transcript& run = reading.actual;
  std::string& expected = reading.wanted.expected.output;
  expected = run.output.substr(0, near ? near->start : run.output.size());
  if (near) {
    unmet.nearest = trim(Rows(run.output, run.typed).row(near->end - 1));
    unmet.at = {near->end, near->end};
  } else {
    if (!expected.empty() && !expected.ends_with('\n')) expected += '\n';
    unmet.at = {expected.size(), run.output.size()};
  }
  expected += unmet.text;
  reading.unmet.push_back(std::move(unmet));
}

}  // namespace

Compared with_texts_in_place(Compared reading, const Strings& texts, bool in_any_order) {
  const std::string& output = reading.actual.output;
  const TextFinder finder(output, reading.wanted.comparison);
  // By where they start.
  std::map<std::size_t, std::pair<std::size_t, std::string>> with_slips;
  // In any order, only a text that is listed twice has to follow anything: itself.
  std::map<std::string, std::size_t> reached;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::string& text = texts[i];
    std::size_t& from = reached[in_any_order ? text : ""];
    auto found = finder.exactly(text, from);
    const bool is_earlier = !found && from > 0 && finder.exactly(text, 0);
    if (!found) {
      found = finder.with_slips(text, from);
      const auto overlaps = [&](const auto& other) {
        return found && other.first < found->end && found->start < other.second.first;
      };
      if (std::ranges::any_of(with_slips, overlaps)) found.reset();
      if (found) with_slips[found->start] = {found->end, text};
    }
    if (!found) {
      const Unmet unmet{.how = is_earlier ? Unmet::How::misplaced_text : Unmet::How::missing_text,
                        .text = text,
                        .after = !is_earlier    ? ""
                                 : in_any_order ? text
                                                : texts[i - 1]};
      tell_of_absence(reading, unmet, is_earlier ? std::nullopt : finder.start_of(text, from));
      return reading;
    }
    from = found->end;
  }
  std::string expected;
  std::size_t copied = 0;
  for (const auto& [start, piece] : with_slips) {
    expected += output.substr(copied, start - copied) + piece.second;
    copied = piece.first;
  }
  reading.wanted.expected = {.output = expected + output.substr(copied)};
  return reading;
}

}  // namespace grader
