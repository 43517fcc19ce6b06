#include "explore/improviser.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "explore/text_answers.hpp"

namespace grader {
namespace {

constexpr std::size_t longest_dialogue = 400;

long long scale_of(const Examples* examples) {
  return examples == nullptr ? 1 : std::llround(std::pow(10, std::min(examples->decimals, 4)));
}

std::optional<long long> scaled(const std::string& text, long long scale) {
  const auto value = parse_number<double>(text);
  return value && std::fabs(*value) < 1e12 ? std::optional(std::llround(*value * static_cast<double>(scale)))
                                           : std::nullopt;
}

}  // namespace

Improviser::Improviser(const Knowledge& knowledge, std::uint64_t seed, Boldness boldness)
    : knowledge_(knowledge),
      random_(seed),
      boldness_(boldness),
      daring_percent_(boldness == Boldness::careful ? 0 : pick(std::array{0, 0, 8, 20, 45})),
      edge_percent_(pick(std::array{0, 10, 25, 50})),
      searching_percent_(pick(std::array{60, 80, 100})),
      repeat_percent_(pick(std::array{0, 0, 10, 50})) {}

// Not a standard distribution, whose results differ between libraries.
long long Improviser::between(long long low, long long high) {
  return low + static_cast<long long>(random_() % static_cast<std::uint64_t>(high - low + 1));
}

void Improviser::remember(const Prompt& prompt, const Transcript& so_far) {
  if (prompt.range != std::exchange(searched_range_, prompt.range)) {
    attempts_.clear();
  } else if (const auto value =
                 prompt.range ? parse_number<long long>(so_far.typed.back().text) : std::nullopt) {
    if (*value >= prompt.range->first && *value <= prompt.range->second)
      attempts_.push_back({*value, reaction_to(so_far, so_far.typed.size() - 1)});
  }
}

// Where the program reacted in two ways, the interesting answers lie between.
std::optional<long long> Improviser::on_a_boundary(Range range) {
  if (attempts_.empty()) return std::nullopt;
  std::ranges::stable_sort(attempts_, {}, &Attempt::value);
  std::vector<Range> gaps;
  for (std::size_t i = 1; i < attempts_.size(); ++i) {
    const Range gap{attempts_[i - 1].value + 1, attempts_[i].value - 1};
    if (attempts_[i - 1].reaction != attempts_[i].reaction && gap.first <= gap.second) gaps.push_back(gap);
  }
  if (gaps.empty()) {
    if (attempts_.front().value > range.first) gaps.emplace_back(range.first, attempts_.front().value - 1);
    if (attempts_.back().value < range.second) gaps.emplace_back(attempts_.back().value + 1, range.second);
  }
  if (gaps.empty()) return std::nullopt;
  const auto [low, high] = pick(gaps);
  return chance(70) ? low + (high - low) / 2 : between(low, high);
}

long long Improviser::in_range(Range range, const Prompt& prompt, const Examples* examples,
                               const Transcript& so_far) {
  const auto [low, high] = range;
  const long long scale = scale_of(examples);
  if (chance(daring_percent_)) {
    const long long far = between(2, high - low + 10);
    const long long earlier = so_far.typed.empty() ? 0 : scaled(pick(so_far.typed).text, scale).value_or(0);
    return pick(std::array{low - 1, high + 1, low - 1, high + 1, low - far, high + far, earlier, 0LL,
                           -between(low, high), pick(std::array{256, 65536}) + between(low, high)});
  }
  if (chance(edge_percent_))
    return pick(std::array{low, high, low, high, std::min(low + 1, high), std::max(high - 1, low)});
  if (const auto value =
          scale == 1 && prompt.range && chance(searching_percent_) ? on_a_boundary(range) : std::nullopt)
    return *value;
  if (const auto value =
          examples != nullptr && chance(10) ? scaled(pick(examples->answers), scale) : std::nullopt;
      value && *value >= low && *value <= high)
    return *value;
  return between(low, high);
}

long long Improviser::near_examples(const Prompt& prompt, const Examples* examples,
                                    const Transcript& so_far) {
  const long long scale = scale_of(examples);
  std::vector<long long> known;
  for (const std::string& answer : examples == nullptr ? Strings{"1", "10"} : examples->answers) {
    if (const auto value = scaled(answer, scale)) known.push_back(*value);
  }
  if (known.empty()) return between(1, 10);
  const auto [lowest, highest] = std::ranges::minmax(known);
  if (chance(daring_percent_ / 2)) return pick(std::array{0LL, -scale, lowest - 1});
  if (chance(35)) {
    // The numbers that the program has shown or been given are where its own edges are.
    std::vector<long long> landmarks;
    for (std::size_t back = 0; back <= std::min<std::size_t>(so_far.typed.size(), 3); ++back) {
      const std::size_t index = so_far.typed.size() - back;
      for (const long long number : back == 0 ? prompt.numbers : prompt_for(so_far, index).numbers)
        landmarks.push_back(number * scale);
      if (const auto value = back > 0 ? scaled(so_far.typed[index].text, scale) : std::nullopt)
        landmarks.insert(landmarks.end(), 2, *value);
    }
    if (!landmarks.empty()) return pick(landmarks) + pick(std::array{0, 0, -1, 1});
  }
  if (boldness_ == Boldness::bold && chance(25)) {
    const auto& all = knowledge_.constants();
    const std::vector<long long> within_reach(all.lower_bound(5),
                                              all.upper_bound(std::max(5LL, 11 * highest / scale)));
    if (!within_reach.empty()) return pick(within_reach) * scale + pick(std::array{0, 0, -1, 1});
  }
  if (chance(25)) return pick(known) + pick(std::array{0, 0, -1, 1});
  const long long size = std::max(std::llabs(highest), scale);
  const long long ceiling =
      boldness_ != Boldness::bold ? highest + 2 : highest + (chance(88) ? size + 6 * scale : 10 * size);
  const long long value = between(chance(50) ? lowest : std::min(highest, ceiling), ceiling);
  return scale > 1 && chance(50) ? value / scale * scale : value;
}

std::string Improviser::propose(const Prompt& prompt, const Transcript& so_far) {
  if (const AnswerRule* rule = knowledge_.rule_for(prompt)) {
    return rule->range && (rule->choices.empty() || chance(50))
               ? std::to_string(in_range(*rule->range, {}, nullptr, so_far))
               : pick(rule->choices);
  }
  const Examples* examples = knowledge_.examples_for(prompt);
  if (!prompt.choices.empty()) {
    if (last_answers_.contains(prompt.shape) && chance(repeat_percent_)) return last_answers_[prompt.shape];
    if (chance(daring_percent_ / 2))
      return pick(Strings{"0", std::to_string(prompt.choices.size() + 1),
                          examples == nullptr ? "0" : pick(examples->answers)});
    return pick(prompt.choices);
  }
  if (const Strings guesses = examples == nullptr ? first_guesses(prompt) : Strings{}; !guesses.empty())
    return pick(guesses);
  if (examples != nullptr && !scaled(pick(examples->answers), 1)) {
    const Dice dice = [this](long long low, long long high) { return between(low, high); };
    return asks_for_text(prompt) ? vary_text(examples->answers, dice)
                                 : vary_form(examples->answers, chance(daring_percent_), dice);
  }
  const long long scale = scale_of(examples);
  const long long value = prompt.range ? in_range({prompt.range->first * scale, prompt.range->second * scale},
                                                  prompt, examples, so_far)
                                       : near_examples(prompt, examples, so_far);
  if (scale == 1) return std::to_string(value);
  return fmt::format("{:.{}f}", static_cast<double>(value) / static_cast<double>(scale),
                     std::min(examples->decimals, 4));
}

std::optional<std::string> Improviser::operator()(const Transcript& so_far) {
  if (so_far.typed.size() >= longest_dialogue ||
      (knowledge_.may_end_input(so_far) && !so_far.typed.empty() && chance(20)))
    return std::nullopt;
  const Prompt prompt = knowledge_.prompt_at(so_far, so_far.typed.size());
  remember(prompt, so_far);
  const std::string last = answer_before(so_far, so_far.typed.size());
  std::string answer;
  for (int tries = 0; tries < 20; ++tries) {
    answer = propose(prompt, so_far);
    const Fit fit = knowledge_.fit_of(prompt, answer, last);
    if (fit == Fit::ordinary || (fit == Fit::daring && daring_percent_ > 0)) break;
  }
  return last_answers_[prompt.shape] = answer;
}

}  // namespace grader
