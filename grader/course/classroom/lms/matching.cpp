#include "classroom/lms/matching.hpp"

#include <map>

#include "text/unicode.hpp"

namespace grader {
namespace {

bool is_punctuation(char c) { return is_ascii(c) && !is_alphanumeric(c); }

std::string without_leading_zeros(const std::string& key) {
  return std::ranges::all_of(key, is_digit) ? key.substr(std::min(key.find_first_not_of('0'), key.size()))
                                            : key;
}

std::size_t count_fitting(const Fits& fits) {
  return static_cast<std::size_t>(
      std::ranges::count_if(fits.of, [](const RowFit& fit) { return !fit.seats.empty(); }));
}

}  // namespace

Fits fits_by_key(const std::vector<Seat>& seats, const Handins& handins, std::size_t which) {
  std::map<std::string, std::vector<std::size_t>> by_key;
  std::map<std::string, std::vector<std::size_t>> by_number;
  for (std::size_t i = 0; i < seats.size(); ++i) {
    if (which >= seats[i].keys.size() || seats[i].keys[which].empty()) continue;
    by_key[folded(seats[i].keys[which])].push_back(i);
    by_number[without_leading_zeros(seats[i].keys[which])].push_back(i);
  }
  Fits fits;
  for (const Handin* handin : handins) {
    RowFit& fit = fits.of.emplace_back(RowFit{by_key[folded(handin->student)]});
    if (!fit.seats.empty()) continue;
    fit.seats = by_number[without_leading_zeros(handin->student)];
    if (!fit.seats.empty())
      fit.doubt =
          "the sheet's ID differs in its leading zeros, which Excel drops; give the sheet as it was "
          "downloaded";
  }
  return fits;
}

Fits fits_by_any_key(const std::vector<Seat>& seats, const Handins& handins) {
  std::vector<Fits> kinds{fits_by_key(seats, handins)};
  for (std::size_t which = 1; !seats.empty() && which < seats.front().keys.size(); ++which)
    kinds.push_back(fits_by_key(seats, handins, which));
  const auto usual = std::ranges::max_element(kinds, {}, count_fitting);
  const auto fits_another = [&](const Fits& kind) {
    return !std::ranges::equal(kind.of, usual->of, [](const RowFit& own, const RowFit& usual_fit) {
      return own.seats.empty() || !usual_fit.seats.empty();
    });
  };
  Fits best = *usual;
  if (std::ranges::none_of(kinds, fits_another)) return best;
  for (std::size_t i = 0; i < handins.size(); ++i) {
    RowFit& fit = best.of[i];
    const bool is_of_the_usual_kind = !fit.seats.empty();
    for (const Fits& other : kinds) append(fit.seats, other.of[i].seats);
    std::ranges::sort(fit.seats);
    fit.seats.erase(std::unique(fit.seats.begin(), fit.seats.end()), fit.seats.end());
    // One student's number of one kind may be another's of another.
    if (!is_of_the_usual_kind && !fit.seats.empty() && std::ranges::all_of(handins[i]->student, is_digit))
      fit.doubt =
          "this number is in another column of the sheet than the others' are; enter this mark by hand";
  }
  return best;
}

Matching settle_fits(const std::vector<Seat>& seats, const Fits& fits) {
  std::vector<std::size_t> claimants(seats.size());
  for (const RowFit& fit : fits.of) {
    for (const std::size_t seat : fit.seats) claimants[seat] += fit.doubt.empty() ? 1U : 0U;
  }
  Matching matching{.owners = std::vector<std::optional<std::size_t>>(seats.size()),
                    .is_disputed = std::vector<bool>(seats.size())};
  for (std::size_t handin = 0; handin < fits.of.size(); ++handin) {
    const RowFit& fit = fits.of[handin];
    const auto is_somebody_else = [&](std::size_t seat) {
      const Seat& first = seats[fit.seats.front()];
      return seats[seat].keys != first.keys || seats[seat].name != first.name;
    };
    std::string& doubt = matching.doubts.emplace_back(fit.doubt);
    if (doubt.empty() && !fit.is_team && std::ranges::any_of(fit.seats, is_somebody_else))
      doubt = "several rows of the sheet fit; enter these marks by hand";
    if (doubt.empty() &&
        std::ranges::any_of(fit.seats, [&](std::size_t seat) { return claimants[seat] > 1; }))
      doubt = "several submissions fit the same row; enter these marks by hand";
    for (const std::size_t seat : fit.seats) {
      if (doubt.empty()) matching.owners[seat] = handin;
      if (!doubt.empty()) matching.is_disputed[seat] = true;
    }
  }
  return matching;
}

Strings words_of_name(std::string_view name) {
  std::string text = folded(name);
  // An LMS drops these from file names.
  std::erase_if(text, [](char c) { return has(std::string_view("'`\""), c); });
  std::ranges::replace_if(text, is_punctuation, ' ');
  Strings words = words_of(text);
  std::ranges::sort(words);
  return words;
}

std::string letters_and_digits(std::string_view text) {
  std::string kept = folded(text);
  std::erase_if(kept, is_punctuation);
  return kept;
}

}  // namespace grader
