#include "explore/calls.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "sketch/outline.hpp"
#include "text/real_literal.hpp"

namespace grader {
namespace {

using Bounds = std::pair<double, double>;

// One argument of a call of the reference's function.
struct Argument {
  std::string function;
  Parameter parameter;
  std::size_t start = 0;
  std::size_t end = 0;
  // A literal, or the literals of a list, which is then what lies between `start` and `end`.
  Strings literals;
  bool is_list = false;

  [[nodiscard]] std::string slot() const { return function + " " + parameter.name; }
};

std::optional<std::string> literal_in(const Tokens& tokens) {
  const bool is_number = tokens.back().kind == Token::Kind::number &&
                         (tokens.size() == 1 || (tokens.size() == 2 && tokens[0].text == "-"));
  const bool is_other = tokens.size() == 1 && (tokens[0].kind == Token::Kind::string ||
                                               one_of(lower(tokens[0].text), {"true", "false"}));
  if (!is_number && !is_other) return std::nullopt;
  return (tokens.size() == 2 ? "-" : "") + std::string(tokens.back().text);
}

std::optional<Argument> argument_in(const Tokens& tokens) {
  if (const auto literal = literal_in(tokens))
    return Argument{.start = tokens.front().offset, .end = tokens.back().end(), .literals = {*literal}};
  for (std::size_t open = 0; open + 1 < tokens.size(); ++open) {
    if (!one_of(tokens[open].text, {"{", "["}) || closing(tokens, open) + 1 != tokens.size()) continue;
    Argument list{.start = tokens[open].end(), .end = tokens.back().offset, .is_list = true};
    for (const Tokens& item : items_in_brackets(tokens, open, false)) {
      const auto literal = literal_in(item);
      if (!literal) return std::nullopt;
      list.literals.push_back(*literal);
    }
    return list;
  }
  return std::nullopt;
}

std::vector<Argument> arguments_of(const Case& model, const Outline& functions, const Syntax& syntax) {
  std::vector<Argument> arguments;
  const std::string text = model.snippet.value_or(Snippet{}).text;
  const Tokens code = tokenize(text, syntax);
  for (std::size_t at = 0; at + 1 < code.size(); ++at) {
    const std::vector<Tokens> items =
        code[at + 1].text == "(" ? items_in_brackets(code, at + 1, false) : std::vector<Tokens>{};
    const auto function = std::ranges::find_if(functions, [&](const Definition& each) {
      const bool is_it =
          each.name == code[at].text || (each.name == "__init__" && each.owner == code[at].text);
      return is_it && each.kind == Definition::Kind::function && each.body &&
             each.parameters.size() >= items.size();
    });
    for (std::size_t i = 0; function != functions.end() && i < items.size(); ++i) {
      if (auto argument = argument_in(items[i])) {
        std::tie(argument->function, argument->parameter) =
            std::pair(function->full_name(), function->parameters[i]);
        arguments.push_back(std::move(*argument));
      }
    }
  }
  std::ranges::sort(arguments, {}, &Argument::start);
  return arguments;
}

// What the models pass for one parameter.
struct Passed {
  Strings literals;
  std::vector<double> numbers;
  std::vector<double> lengths;
  bool has_fraction = false;
  bool always_sorted = true;
};

class CallMaker {
 public:
  CallMaker(const std::vector<Case>& models, const Submission& reference,
            const std::set<long long>& constants, std::uint64_t seed)
      : constants_(constants.begin(), constants.end()), random_(seed) {
    const Outline functions = outline_of(reference);
    for (const Case& model : models) {
      for (const Argument& argument :
           arguments_.emplace_back(arguments_of(model, functions, reference.language.syntax)))
        learn(argument);
    }
  }

  std::string call_like(const Case& model, std::size_t index) {
    const std::string text = model.snippet.value_or(Snippet{}).text;
    const std::vector<Argument>& arguments = arguments_[index];
    std::string call;
    std::size_t copied = 0;
    for (const Argument& argument : arguments) {
      // An array's size is passed beside it.
      const auto counts = [](const Argument& size, const Argument& list) {
        return list.is_list && !size.is_list && size.literals.front() == std::to_string(list.literals.size());
      };
      if (std::ranges::any_of(arguments, [&](const Argument& other) { return counts(argument, other); }))
        continue;
      const bool is_counted =
          std::ranges::any_of(arguments, [&](const Argument& other) { return counts(other, argument); });
      const auto stated = model.ranges.find(argument.parameter.name);
      const auto range = stated == model.ranges.end() ? std::nullopt : std::optional(stated->second);
      call += text.substr(copied, argument.start - copied) +
              (argument.is_list ? list_for(argument, range, is_counted) : literal_for(argument, range));
      copied = argument.end;
    }
    return call + text.substr(copied);
  }

  long long between(long long low, long long high) {
    return low +
           static_cast<long long>(random_() % static_cast<std::uint64_t>(std::max(high - low, 0LL) + 1));
  }

 private:
  void learn(const Argument& argument) {
    Passed& passed = passed_[argument.slot()];
    std::vector<double> numbers;
    for (const std::string& literal : argument.literals) {
      if (const auto number = parse_number<double>(literal)) numbers.push_back(*number);
      passed.has_fraction = passed.has_fraction || (!numbers.empty() && contains(literal, "."));
    }
    append(passed.literals, argument.literals);
    append(passed.numbers, numbers);
    passed.always_sorted = passed.always_sorted && std::ranges::is_sorted(numbers);
    if (argument.is_list) passed.lengths.push_back(static_cast<double>(argument.literals.size()));
  }

  template <typename List>
  auto pick(const List& list) {
    return list[static_cast<std::size_t>(between(0, std::ssize(list) - 1))];
  }

  long long whole_number_in(Bounds range) {
    const auto low = static_cast<long long>(std::ceil(range.first));
    const auto high = std::max(low, static_cast<long long>(std::floor(range.second)));
    const long long near_a_constant = constants_.empty() ? 0 : pick(constants_) + between(-1, 1);
    const long long chosen =
        pick(std::array{low, high, low + 1, high - 1, between(-1, 2), near_a_constant, near_a_constant, last_,
                        between(low, low + 20), between(low, high), between(low, high), between(low, high)});
    return last_ = chosen >= low && chosen <= high ? chosen : between(low, high);
  }

  // Made of the examples' characters. Two examples or fewer may be words with a meaning of their own.
  std::string text_for(const Passed& passed, const std::optional<Bounds>& lengths) {
    Strings texts;
    for (const std::string& literal : passed.literals) {
      if (std::ranges::all_of(literal, is_ascii) && !contains(literal, "\\") &&
          literal[0] == passed.literals[0][0])
        texts.push_back(literal.substr(1, literal.size() - 2));
    }
    const std::string characters = join(texts, "");
    if (characters.empty() || (!lengths && std::set(texts.begin(), texts.end()).size() < 3))
      return pick(passed.literals);
    const auto [shortest, longest] = std::ranges::minmax(texts, {}, &std::string::size);
    const auto size = static_cast<std::size_t>(
        std::clamp(whole_number_in(lengths.value_or(Bounds(shortest.size(), longest.size()))), 0LL, 200LL));
    std::string text = between(0, 1) == 0 ? pick(texts) : "";
    while (text.size() < size) text += pick(characters);
    text.resize(size);
    if (!text.empty() && between(0, 2) == 0)
      text[static_cast<std::size_t>(between(0, std::ssize(text) - 1))] = pick(characters);
    return passed.literals[0][0] + text + passed.literals[0][0];
  }

  std::string literal_for(const Argument& argument, const std::optional<Bounds>& stated) {
    const Passed& passed = passed_.at(argument.slot());
    std::string example = pick(passed.literals);
    const std::string& type = argument.parameter.type;
    if (one_of(example, {"true", "false"})) return between(0, 1) == 0 ? "true" : "false";
    if (one_of(example, {"True", "False"})) return between(0, 1) == 0 ? "True" : "False";
    if (example[0] == '"' || example[0] == '\'')
      return type == "char" ? example : text_for(passed, argument.is_list ? std::nullopt : stated);
    if (passed.numbers.empty()) return example;
    const auto [least, most] = std::ranges::minmax(passed.numbers);
    // A very long number is likely to be a code, of which few are valid.
    constexpr double longest_amount = 1e9;
    if (!stated && std::max(-least, most) > longest_amount) return example;
    const Bounds range = stated.value_or(Bounds(least, most));
    const bool is_real = passed.has_fraction || contains(type, "double") || contains(type, "float");
    if (!is_real)
      return fmt::format("{}{}", whole_number_in(range),
                         std::abs(last_) > INT_MAX && contains(type, "long") ? "L" : "");
    const bool is_round = between(0, 1) == 0 && std::ceil(range.first) <= range.second;
    return real_literal(is_round
                            ? static_cast<double>(whole_number_in(range))
                            : static_cast<double>(between(std::llround(std::ceil(range.first * 100)),
                                                          std::llround(std::floor(range.second * 100)))) /
                                  100);
  }

  std::string list_for(const Argument& argument, const std::optional<Bounds>& stated, bool keeps_length) {
    const Passed& passed = passed_.at(argument.slot());
    const auto [shortest, longest] = std::ranges::minmax(passed.lengths);
    Strings items(keeps_length
                      ? argument.literals.size()
                      : static_cast<std::size_t>(between(std::llround(shortest), std::llround(longest))));
    for (std::string& item : items) item = literal_for(argument, stated);
    if (passed.always_sorted)
      std::ranges::stable_sort(
          items, {}, [](const std::string& item) { return parse_number<double>(item).value_or(0); });
    return join(items, ", ");
  }

  std::vector<long long> constants_;
  std::mt19937_64 random_;
  std::vector<std::vector<Argument>> arguments_;
  std::map<std::string, Passed> passed_;
  long long last_ = 0;
};

}  // namespace

std::vector<Case> new_calls(const std::vector<Case>& models, const Submission& reference,
                            const std::set<long long>& constants, std::uint64_t seed, std::size_t count) {
  CallMaker maker(models, reference, constants, seed);
  std::set<std::string> known;
  for (const Case& model : models) known.insert(model.group + model.snippet.value_or(Snippet{}).text);
  std::vector<Case> made;
  for (std::size_t attempt = 0; !models.empty() && attempt < 4 * count && made.size() < count; ++attempt) {
    Case wanted = models[attempt % models.size()];
    const std::string call = maker.call_like(wanted, attempt % models.size());
    wanted.snippet = {Snippet::Kind::call, call};
    if (known.insert(wanted.group + call).second) made.push_back(std::move(wanted));
  }
  std::ranges::stable_sort(made, {},
                           [](const Case& each) { return each.snippet.value_or(Snippet{}).text.size(); });
  return made;
}

}  // namespace grader
