#include "explore/prompts.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace grader {
namespace {

std::string_view printed_before(const Transcript& dialogue, std::size_t index) {
  const std::size_t from = index == 0 ? 0 : dialogue.typed[index - 1].offset;
  const std::size_t to =
      index < dialogue.typed.size() ? dialogue.typed[index].offset : dialogue.output.size();
  return std::string_view(dialogue.output).substr(from, to - from);
}

std::optional<Range> range_in(const std::string& text) {
  static const RE2 pattern(R"((?:^|[^\w.])(-?\d{1,12}) ?(?:-|–|~|\.\.+|to|and|through) ?(-?\d{1,12})\b)",
                           RE2::Latin1);
  Range range;
  if (!RE2::PartialMatch(text, pattern, &range.first, &range.second) || range.first > range.second)
    return std::nullopt;
  return range;
}

Strings choices_in(const std::string& prompt, const std::string& above) {
  static const RE2 listed(R"([(\[]'?(\w+'?(?:(?: ?/ ?|,? or |, ?| ?\| ?)'?\w+'?)+)[)\]])", RE2::Latin1);
  static const RE2 word(R"((\w+))");
  static const RE2 menu_item(
      R"((?m)(?:^|  |[,:|] )[ \t]*[(\[]?(\d{1,2}|[a-zA-Z])(?:[)\]] ?|\. | - |: )[A-Za-z])", RE2::Latin1);
  static const RE2 initial(R"([(\[]([A-Za-z])[)\]][a-z])", RE2::Latin1);
  // "rock, paper or scissors?", but not "a number or q to quit".
  static const RE2 spoken(R"((?:^|[:.?!] |(?i:choose|pick|enter|type) )(\w+(?:, \w+)*,? or \w+) ?[?:>]$)",
                          RE2::Latin1);
  Strings choices;
  std::string found;
  for (re2::StringPiece rest(prompt); RE2::FindAndConsume(&rest, initial, &found);) choices.push_back(found);
  if (choices.size() > 1) return choices;
  choices.clear();
  const bool is_listed =
      RE2::PartialMatch(prompt, listed, &found) || RE2::PartialMatch(prompt, spoken, &found);
  const std::string source = is_listed ? found : above;
  for (re2::StringPiece rest(source); RE2::FindAndConsume(&rest, is_listed ? word : menu_item, &found);) {
    if (found != "or" && !has(choices, found)) choices.push_back(found);
  }
  return choices.size() < 2 ? Strings{} : choices;
}

}  // namespace

Prompt prompt_for(const Transcript& dialogue, std::size_t index) {
  constexpr std::size_t most_read = 2000;
  std::string_view printed = printed_before(dialogue, index);
  printed = trim(printed.substr(printed.size() - std::min(printed.size(), most_read)));
  Prompt prompt;
  prompt.text = printed.substr(line_start(printed, printed.size()));
  // A program that asks in silence is known by how many lines it has read.
  prompt.shape = printed.empty() ? (index == 0 ? "\n" : "") : shape_of(prompt.text);
  prompt.range = range_in(prompt.text);
  prompt.choices = choices_in(prompt.text, std::string(printed));
  for (std::size_t at = printed.find_first_of("0123456789"); at < printed.size();
       at = printed.find_first_of("0123456789", at)) {
    const std::size_t end = std::min(printed.find_first_not_of("0123456789", at), printed.size());
    if (end - at <= 9)
      prompt.numbers.push_back(parse_number<long long>(printed.substr(at, end - at)).value_or(0));
    at = end;
  }
  return prompt;
}

std::string_view reply_to(const Transcript& dialogue, std::size_t index) {
  return printed_before(dialogue, index + 1);
}

std::string reaction_to(const Transcript& dialogue, std::size_t index) {
  const std::string_view reply = trim(reply_to(dialogue, index));
  return shape_of(reply.substr(0, line_end(reply, 0)));
}

}  // namespace grader
