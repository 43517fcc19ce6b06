#include "judge/line_pairs.hpp"

#include <cmath>
#include <cstdlib>
#include <deque>
#include <map>
#include <set>
#include <tuple>

#include "judge/matcher.hpp"
#include "judge/word_edges.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Once a line is known to have no match, more work can only make the explanation better.
constexpr std::size_t most_tries_to_explain = 40'000;

// Lines that match have the same words, and in this order they are near each other.
struct Sortable {
  std::string words;
  std::vector<double> numbers;
  std::string_view text;
  std::size_t index = 0;

  bool operator<(const Sortable& other) const {
    return std::tie(words, numbers, text, index) <
           std::tie(other.words, other.numbers, other.text, other.index);
  }
};

Sortable sortable(std::string_view line, std::size_t index, const Comparison& comparison,
                  Strictness strictness) {
  const bool is_exact = strictness == Strictness::exact;
  Sortable key{.text = line, .index = index};
  for (std::size_t at = 0; at < line.size();) {
    if (const std::size_t size = comparison.tolerance ? number_length(line.substr(at)) : 0; size > 0) {
      key.numbers.push_back(std::strtod(std::string(line.substr(at, size)).c_str(), nullptr));
      at += size;
      continue;
    }
    const char next = line[at++];
    if (is_exact ? !is_space(next) || !comparison.ignore.any_space() : is_in_a_word(next) || is_digit(next))
      key.words += next;
  }
  if (comparison.ignore.letter_case || !is_exact) key.words = folded(valid_utf8(key.words));
  return key;
}

double first_number(const Sortable& line) { return line.numbers.empty() ? -HUGE_VAL : line.numbers.front(); }

// How much of the longer line the two share at their ends.
double likeness(std::string_view a, std::string_view b) {
  const auto head = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const auto tail =
      static_cast<std::size_t>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
  return static_cast<double>(std::min({head + tail, a.size(), b.size()})) /
         static_cast<double>(std::max({a.size(), b.size(), std::size_t{1}}));
}

class Pairing {
 public:
  Pairing(const std::vector<Expectation>& expected, const Strings& printed, const Comparison& comparison)
      : expected_(expected),
        printed_(printed),
        comparison_(comparison),
        partner_of_expected_(expected.size()),
        partner_of_printed_(printed.size()) {}

  std::vector<std::optional<std::size_t>> run() {
    pair_in_sorted_order(Strictness::exact);
    for (std::size_t line = 0; line < printed_.size(); ++line)
      sorted_.push_back(sortable(printed_[line], line, comparison_, Strictness::exact));
    std::sort(sorted_.begin(), sorted_.end());
    for (const std::size_t line : unpaired(partner_of_expected_))
      has_failed_ = !make_room_for(line) || has_failed_;
    has_failed_ = true;
    pair_in_sorted_order(Strictness::cosmetic);
    pair_the_best([&](std::size_t wanted, std::size_t got) {
      return !expected_[wanted].holes.empty() && fits(wanted, got, Strictness::cosmetic) ? 1.0 : 0.0;
    });
    pair_the_best([&](std::size_t wanted, std::size_t got) {
      return likeness(trim(expected_[wanted].output), trim(printed_[got]));
    });
    return partner_of_printed_;
  }

 private:
  using Partners = std::vector<std::optional<std::size_t>>;

  static std::vector<std::size_t> unpaired(const Partners& partners) {
    std::vector<std::size_t> lines;
    for (std::size_t i = 0; i < partners.size(); ++i) {
      if (!partners[i]) lines.push_back(i);
    }
    return lines;
  }

  [[nodiscard]] bool fits(std::size_t wanted, std::size_t got, Strictness strictness) const {
    return !Matcher(expected_[wanted], printed_[got], comparison_, {}, strictness).mismatch();
  }

  // How far off a number may be, with room for rounding.
  [[nodiscard]] double reach_from(double number) const {
    const Tolerance tolerance = comparison_.tolerance.value_or(Tolerance{});
    return 1.01 * (tolerance.absolute + (tolerance.relative + 1e-15) * std::fabs(number));
  }

  // Far quicker than fits().
  [[nodiscard]] bool may_fit(const Sortable& wanted, const Sortable& got) const {
    const double number = first_number(wanted);
    return wanted.words == got.words &&
           (!std::isfinite(number) || std::fabs(number - first_number(got)) <= reach_from(number));
  }

  void pair(std::size_t wanted, std::size_t got) {
    partner_of_expected_[wanted] = got;
    partner_of_printed_[got] = wanted;
  }

  // This settles nearly all lines, without trying each against each.
  void pair_in_sorted_order(Strictness strictness) {
    std::vector<Sortable> ours;
    std::vector<Sortable> theirs;
    for (const std::size_t line : unpaired(partner_of_expected_)) {
      if (expected_[line].holes.empty())
        ours.push_back(sortable(expected_[line].output, line, comparison_, strictness));
    }
    for (const std::size_t line : unpaired(partner_of_printed_))
      theirs.push_back(sortable(printed_[line], line, comparison_, strictness));
    std::sort(ours.begin(), ours.end());
    std::sort(theirs.begin(), theirs.end());
    for (std::size_t i = 0, j = 0; i < ours.size() && j < theirs.size();) {
      if (may_fit(ours[i], theirs[j]) && fits(ours[i].index, theirs[j].index, strictness)) {
        pair(ours[i++].index, theirs[j++].index);
      } else {
        ++(ours[i] < theirs[j] ? i : j);
      }
    }
  }

  // Those with the same words, whose first number is near enough.
  [[nodiscard]] std::span<const Sortable> candidates_for(std::size_t wanted) const {
    if (!expected_[wanted].holes.empty()) return sorted_;
    const Sortable key = sortable(expected_[wanted].output, wanted, comparison_, Strictness::exact);
    const std::span<const Sortable> alike(std::ranges::lower_bound(sorted_, key.words, {}, &Sortable::words),
                                          std::ranges::upper_bound(sorted_, key.words, {}, &Sortable::words));
    const double number = first_number(key);
    if (!comparison_.tolerance || !std::isfinite(number)) return alike;
    const double reach = reach_from(number);
    return {std::ranges::lower_bound(alike, number - reach, {}, first_number),
            std::ranges::upper_bound(alike, number + reach, {}, first_number)};
  }

  // Under patterns and tolerances a line may match several, so a pair may have to give way. This looks for a
  // chain of them that ends at a free line.
  bool make_room_for(std::size_t first) {
    std::map<std::size_t, std::size_t> claimed_by;
    std::set<std::string_view> searched;
    for (std::deque waiting{first}; !waiting.empty(); waiting.pop_front()) {
      const std::size_t wanted = waiting.front();
      // A line that is expected many times matches the same ones each time.
      if (expected_[wanted].holes.empty() && !searched.insert(expected_[wanted].output).second) continue;
      for (const bool is_free : {true, false}) {
        for (const Sortable& candidate : candidates_for(wanted)) {
          const std::size_t got = candidate.index;
          if (has_failed_ && ++tries_ > most_tries_to_explain) return false;
          const auto holder = partner_of_printed_[got];
          if (holder.has_value() == is_free || claimed_by.contains(got) ||
              !fits(wanted, got, Strictness::exact))
            continue;
          claimed_by[got] = wanted;
          if (holder) {
            waiting.push_back(*holder);
            continue;
          }
          for (std::optional<std::size_t> freed = got; freed;) {
            const std::size_t taker = claimed_by.at(*freed);
            const auto given_up = partner_of_expected_[taker];
            pair(taker, *freed);
            freed = given_up;
          }
          return true;
        }
      }
    }
    return false;
  }

  template <typename Score>
  void pair_the_best(const Score& score) {
    constexpr double least_score = 0.5;
    const std::vector<std::size_t> free = unpaired(partner_of_printed_);
    std::vector<std::tuple<double, std::size_t, std::size_t>> scored;
    std::size_t tries = 0;
    for (const std::size_t wanted : unpaired(partner_of_expected_)) {
      for (std::size_t i = 0; i < free.size() && ++tries <= most_tries_to_explain; ++i) {
        if (const double value = score(wanted, free[i]); value >= least_score)
          scored.emplace_back(-value, wanted, free[i]);
      }
    }
    std::ranges::sort(scored);
    for (const auto& [value, wanted, got] : scored) {
      if (!partner_of_expected_[wanted] && !partner_of_printed_[got]) pair(wanted, got);
    }
  }

  const std::vector<Expectation>& expected_;
  const Strings& printed_;
  const Comparison& comparison_;
  Partners partner_of_expected_;
  Partners partner_of_printed_;
  std::vector<Sortable> sorted_;
  // Some expected line is known to have no match.
  bool has_failed_ = expected_.size() > printed_.size();
  std::size_t tries_ = 0;
};

}  // namespace

std::vector<std::optional<std::size_t>> pair_lines(const std::vector<Expectation>& expected,
                                                   const Strings& printed, const Comparison& comparison) {
  return Pairing(expected, printed, comparison).run();
}

}  // namespace grader
