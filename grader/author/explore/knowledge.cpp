#include "explore/knowledge.hpp"

#include <re2/re2.h>

#include <tuple>
#include <variant>

#include "explore/text_answers.hpp"
#include "run/activity.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

std::optional<double> as_number(const std::string& text) {
  return !text.empty() && is_digit(text.back()) && text.find_first_of("eE") == std::string::npos
             ? parse_number<double>(text)
             : std::nullopt;
}

bool offers_numbers(const Prompt& prompt) {
  return std::ranges::any_of(prompt.choices,
                             [](const std::string& choice) { return as_number(choice).has_value(); });
}

bool is_outside(const Prompt& prompt, const std::string& answer, double value) {
  if (prompt.range)
    return value < static_cast<double>(prompt.range->first) ||
           value > static_cast<double>(prompt.range->second);
  return offers_numbers(prompt) && !has(prompt.choices, answer);
}

}  // namespace

bool shows_no_number(const Transcript& dialogue) {
  static const RE2 pattern(R"(\b(?:nan|NaN|inf|Infinity)\b)", RE2::Latin1);
  return RE2::PartialMatch(dialogue.output, pattern);
}

bool shows_huge_number(const Transcript& dialogue) {
  static const RE2 pattern(R"((?:^|[^\d.])(\d{10,}))", RE2::Latin1);
  std::string digits;
  for (re2::StringPiece rest(dialogue.output); RE2::FindAndConsume(&rest, pattern, &digits);) {
    if (!parse_number<int>(digits)) return true;
  }
  return false;
}

Knowledge::Knowledge(const std::vector<Transcript>& examples, std::vector<AnswerRule> rules,
                     std::set<long long> constants)
    : rules_(std::move(rules)), constants_(std::move(constants)) {
  may_show_huge_number_ = std::ranges::any_of(examples, shows_huge_number);
  if (!examples.empty()) ends_with_input_ = std::ranges::all_of(examples, &Transcript::met_end_of_input);
  may_show_no_number_ = std::ranges::any_of(examples, shows_no_number);
  for (const Transcript& dialogue : examples) {
    if (const auto* exited = std::get_if<Exited>(&dialogue.ending)) exit_codes_.insert(exited->code);
    for (std::size_t i = 0; i < dialogue.typed.size(); ++i) {
      const Prompt prompt = prompt_for(dialogue, i);
      const std::string& answer = dialogue.typed[i].text;
      Examples& known = shapes_[prompt.shape];
      if (!has(known.answers, answer)) known.answers.push_back(answer);
      const auto value = as_number(answer);
      const auto last = as_number(answer_before(dialogue, i));
      known.follows_last =
          known.follows_last && value && last && *value >= *last && !prompt.range && prompt.choices.empty();
      if (!value) continue;
      known.numbers.push_back(*value);
      if (contains(answer, "."))
        known.decimals = std::max(known.decimals, static_cast<int>(answer.size() - answer.find('.') - 1));
      known.has_daring = known.has_daring || is_outside(prompt, answer, *value);
    }
  }
  for (const Transcript& dialogue : examples) observe(dialogue);
}

Prompt Knowledge::prompt_at(const Transcript& dialogue, std::size_t index) const {
  Prompt prompt = prompt_for(dialogue, index);
  const Examples* known = prompt.choices.empty() || offers_numbers(prompt) ? nullptr : examples_for(prompt);
  if (known != nullptr && std::ranges::all_of(known->answers, [](const std::string& answer) {
        return as_number(answer).has_value();
      }))
    prompt.choices.clear();
  return prompt;
}

void Knowledge::observe(const Transcript& dialogue) {
  for (std::size_t i = 0; i < dialogue.typed.size(); ++i) {
    const Prompt prompt = prompt_at(dialogue, i);
    if (fit_of(prompt, dialogue.typed[i].text, answer_before(dialogue, i)) != Fit::ordinary) continue;
    shapes_[prompt.shape].ordinary_reactions.insert(reaction_to(dialogue, i));
  }
}

const Examples* Knowledge::examples_for(const Prompt& prompt) const {
  if (const auto found = shapes_.find(prompt.shape); found != shapes_.end() && !found->second.answers.empty())
    return &found->second;
  const Examples* nearest = nullptr;
  std::size_t least = prompt.shape.size() / 3;
  for (const auto& [shape, known] : shapes_) {
    const bool repeats_it = shape.size() > 8 && prompt.shape.ends_with(shape);
    const std::size_t distance = repeats_it ? 0 : edit_distance(shape, prompt.shape);
    if (distance < least && !known.answers.empty()) std::tie(nearest, least) = std::pair(&known, distance);
  }
  return nearest;
}

const AnswerRule* Knowledge::rule_for(const Prompt& prompt) const {
  const auto found = std::ranges::find_if(
      rules_, [&](const AnswerRule& rule) { return RE2::PartialMatch(prompt.text, regex_for(rule.prompt)); });
  return found == rules_.end() ? nullptr : &*found;
}

Fit Knowledge::fit_of(const Prompt& prompt, const std::string& answer, const std::string& last_answer) const {
  const auto value = as_number(answer);
  if (const AnswerRule* rule = rule_for(prompt)) {
    const bool in_range =
        rule->range && value && !contains(answer, ".") && !is_outside({.range = rule->range}, answer, *value);
    return in_range || has(rule->choices, answer) ? Fit::ordinary : Fit::foreign;
  }
  if (has(prompt.choices, answer)) return Fit::ordinary;
  static const Examples no_examples{.follows_last = false};
  const Examples* found = examples_for(prompt);
  const Examples& known = found == nullptr ? no_examples : *found;
  if (const Strings guesses = found == nullptr ? first_guesses(prompt) : Strings{}; !guesses.empty())
    return has(guesses, answer) ? Fit::ordinary : Fit::foreign;
  if (!value) {
    if (has(known.answers, answer)) return Fit::ordinary;
    if (found != nullptr && asks_for_text(prompt))
      return is_like_text(answer, known.answers) ? Fit::ordinary : Fit::foreign;
    const auto same_shape = [&](const std::string& example) { return shape_of(example) == shape_of(answer); };
    if (std::ranges::none_of(known.answers, same_shape)) return Fit::foreign;
    return is_within_forms(answer, known.answers) ? Fit::ordinary : Fit::daring;
  }
  const bool takes_numbers =
      !known.numbers.empty() ||
      (found == nullptr && (prompt.choices.empty() || as_number(prompt.choices.front())));
  if (!takes_numbers || (contains(answer, ".") && known.decimals == 0)) return Fit::foreign;
  if (prompt.range || !prompt.choices.empty())
    return is_outside(prompt, answer, *value) ? Fit::daring : Fit::ordinary;
  const double lowest = known.numbers.empty() ? 1 : std::ranges::min(known.numbers);
  const auto last = as_number(last_answer);
  const bool new_sign = (*value <= 0 && lowest > 0) || (*value < 0 && lowest >= 0);
  return new_sign || (known.follows_last && last && *value < *last) ? Fit::daring : Fit::ordinary;
}

bool Knowledge::may_end_input(const Transcript& dialogue) const {
  return ends_with_input_.value_or(!dialogue.typed.empty() && dialogue.typed.back().offset == 0);
}

bool Knowledge::admits(const Transcript& dialogue) const {
  if ((!may_show_no_number_ && shows_no_number(dialogue)) ||
      (!may_show_huge_number_ && shows_huge_number(dialogue)))
    return false;
  const auto* exited = std::get_if<Exited>(&dialogue.ending);
  if (exited == nullptr || !exit_codes_.contains(exited->code) ||
      (dialogue.met_end_of_input() && !may_end_input(dialogue)))
    return false;
  for (std::size_t i = 0; i < dialogue.typed.size(); ++i) {
    const Prompt prompt = prompt_at(dialogue, i);
    const Fit fit = fit_of(prompt, dialogue.typed[i].text, answer_before(dialogue, i));
    if (fit == Fit::foreign) return false;
    if (fit == Fit::ordinary) continue;
    const Examples* examples = examples_for(prompt);
    const auto own = shapes_.find(prompt.shape);
    const bool is_special = own != shapes_.end() && !own->second.ordinary_reactions.empty() &&
                            !own->second.ordinary_reactions.contains(reaction_to(dialogue, i));
    if (!is_special && (examples == nullptr || !examples->has_daring)) return false;
  }
  return true;
}

}  // namespace grader
