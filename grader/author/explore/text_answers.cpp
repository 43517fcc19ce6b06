#include "explore/text_answers.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <climits>

namespace grader {
namespace {

// A run of digits in an answer.
struct Field {
  std::size_t offset = 0;
  std::size_t size = 0;
  long long value = 0;
};

std::vector<Field> fields_of(std::string_view answer) {
  constexpr std::size_t most_digits = 9;
  std::vector<Field> fields;
  for (std::size_t at = 0; (at = answer.find_first_of("0123456789", at)) < answer.size();) {
    const std::size_t size = std::min(answer.find_first_not_of("0123456789", at), answer.size()) - at;
    // The digits of a word, or of a long code, are not an amount.
    if (size <= most_digits && (at == 0 || !is_letter(answer[at - 1])))
      fields.push_back({at, size, parse_number<long long>(answer.substr(at, size)).value_or(0)});
    at += size;
  }
  return fields;
}

// What the examples of one form have in one of its fields.
struct Span {
  long long low = LLONG_MAX;
  long long high = 0;
  std::size_t width = 1;
};

std::vector<Span> spans_for(const std::string& answer, const Strings& examples) {
  std::vector<Span> spans(fields_of(answer).size());
  for (const std::string& example : examples) {
    const std::vector<Field> fields = fields_of(example);
    if (shape_of(example) != shape_of(answer) || fields.size() != spans.size()) continue;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      Span& span = spans[i];
      // Small amounts may go down to 1, but a year may not.
      constexpr long long like_a_year = 1000;
      span.low = std::min(span.low,
                          fields[i].value < like_a_year ? std::min(fields[i].value, 1LL) : fields[i].value);
      span.high = std::max(span.high, fields[i].value);
      if (example[fields[i].offset] == '0') span.width = std::max(span.width, fields[i].size);
    }
  }
  // Where one field has a leading zero, as in a time or a date, its neighbours have too.
  const std::size_t width = spans.empty() ? 1 : std::ranges::max(spans, {}, &Span::width).width;
  for (Span& span : spans) span.width = width;
  return spans;
}

const std::string& any_of(const Strings& examples, const Dice& dice) {
  return examples[static_cast<std::size_t>(dice(0, std::ssize(examples) - 1))];
}

}  // namespace

bool asks_for_text(const Prompt& prompt) {
  static const RE2 text(R"((?i)(?:\bword|password|\bphrase|\bsentence|\btext|\bstring|\bmessage)\b)",
                        RE2::Latin1);
  static const RE2 amount(R"((?i)\b(?:how many|number|length|count|size)\b)", RE2::Latin1);
  return !prompt.range && prompt.choices.empty() && RE2::PartialMatch(prompt.text, text) &&
         !RE2::PartialMatch(prompt.text, amount);
}

Strings first_guesses(const Prompt& prompt) {
  static const RE2 given(R"((?i)\((?:e\.g\.|for example|like|such as)[,:]? ([^)]+)\))", RE2::Latin1);
  if (std::string example; RE2::PartialMatch(prompt.text, given, &example)) return {example};
  const std::string wording = lower(prompt.text);
  if (contains(wording, "hh:mm")) return {contains(wording, "hh:mm:ss") ? "09:30:45" : "09:30"};
  for (const auto& [form, date] :
       {std::pair{"yyyy-mm-dd", "2024-03-15"}, std::pair{"dd/mm/yyyy", "15/03/2024"},
        std::pair{"mm/dd/yyyy", "03/15/2024"}}) {
    if (contains(wording, form)) return {date};
  }
  static const RE2 name(R"((?i)name\b)", RE2::Latin1);
  if (!prompt.range && prompt.choices.empty() && RE2::PartialMatch(prompt.text, name))
    return {"Ada", "Bo", "Kim"};
  return asks_for_text(prompt) ? Strings{"hello", "level", "programming"} : Strings{};
}

std::string vary_text(const Strings& examples, const Dice& dice) {
  std::string text = any_of(examples, dice);
  const auto [shortest, longest] = std::ranges::minmax(examples, {}, &std::string::size);
  if (!std::ranges::all_of(join(examples, ""), is_ascii) || shortest.empty()) return text;
  const auto length = static_cast<std::size_t>(dice(std::ssize(shortest), std::ssize(longest)));
  while (text.size() < length) text += any_of(examples, dice);
  switch (dice(0, 4)) {
    case 0: return any_of(examples, dice);
    case 1:
      text = text.substr(0, length);
      std::copy_n(text.begin(), length / 2, text.rbegin());
      break;
    case 2: text.erase(0, text.size() - length); break;
    default: text.resize(length);
  }
  return text;
}

bool is_like_text(const std::string& answer, const Strings& examples) {
  const std::string all = join(examples, "");
  const auto [shortest, longest] = std::ranges::minmax(examples, {}, &std::string::size);
  const auto has_as_many_words = [&](const std::string& example) {
    return words_of(example).size() == words_of(answer).size();
  };
  return std::ranges::any_of(examples, has_as_many_words) && answer.size() >= shortest.size() &&
         answer.size() <= longest.size() && trim(answer) == answer && !contains(answer, "  ") &&
         std::ranges::any_of(answer, is_letter) &&
         std::ranges::all_of(answer, [&](char c) { return has(all, c); });
}

std::string vary_form(const Strings& examples, bool daring, const Dice& dice) {
  std::string answer = any_of(examples, dice);
  const std::vector<Field> fields = fields_of(answer);
  const std::vector<Span> spans = spans_for(answer, examples);
  for (std::size_t i = fields.size(); i-- > 0;) {
    const auto [low, high, width] = spans[i];
    const std::array choices{
        fields[i].value, fields[i].value,  dice(low, high), dice(low, high), low, high, 0LL, 0LL,
        high + 1,        high + dice(2, 9)};
    const auto chosen = static_cast<std::size_t>(dice(0, daring ? 9 : 5));
    answer.replace(fields[i].offset, fields[i].size, fmt::format("{:0{}}", choices.at(chosen), width));
  }
  return answer;
}

bool is_within_forms(const std::string& answer, const Strings& examples) {
  const std::vector<Field> fields = fields_of(answer);
  const std::vector<Span> spans = spans_for(answer, examples);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].value < spans[i].low || fields[i].value > spans[i].high) return false;
  }
  return true;
}

}  // namespace grader
