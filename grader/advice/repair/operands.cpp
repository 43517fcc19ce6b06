// Tweaks to the numbers, names and arguments in an expression.

#include <fmt/format.h>

#include <climits>
#include <map>
#include <span>

#include "repair/proposals.hpp"
#include "text/real_literal.hpp"

namespace grader {
namespace {

bool are_interchangeable(Sort a, Sort b) { return a == b || (a == Sort::real && b == Sort::whole); }

class OperandProposer {
 public:
  OperandProposer(Drafts& drafts, const Statement& statement, const Site& site, const Lead& lead)
      : drafts_(drafts),
        tree_(drafts.tree),
        site_(site),
        lead_(lead),
        usable_(drafts.variables.usable_in(statement)) {}

  void propose_at(std::size_t at) {
    const Token& token = tree_.tokens.at(at);
    const Span span{at, at + 1};
    static const std::map<std::string_view, std::string> opposites{
        {"true", "false"}, {"false", "true"}, {"True", "False"}, {"False", "True"}};
    if (const auto found = opposites.find(token.text); found != opposites.end())
      put(Kind::number, 2, span, found->second);
    if (one_of(token.text, {"min", "max"}) && tree_.word(at + 1) == "(")
      put(Kind::arithmetic, 2, span, token.text == "min" ? "max" : "min");
    if (!drafts_.has_braces()) habits_of_scripts(at);
    if (token.kind == Token::Kind::number) number(at);
    if (token.kind == Token::Kind::string && token.text.size() == 3) character(at);
    if (const Variable* variable = drafts_.variables.at(at)) name(at, *variable);
    if (token.kind != Token::Kind::word || one_of(tree_.word(at - 1), {".", "->", "::"})) return;
    const Span operand = operand_from(tree_, at, site_.span.end);
    if (!drafts_.has_braces() && drafts_.variables.at(at) == nullptr) misspelling(at);
    if (token.text == "input" && !drafts_.has_braces() && tree_.word(at - 1) == "=")
      for (const char* type : {"int", "float"})
        put(Kind::type, 1, operand, fmt::format("{}({})", type, tree_.text_of(operand)));
    if (tree_.word(at + 1) == "(") arguments(at + 1);
    if (is_read_as_a_number(operand)) off_by_one(operand);
  }

  // The whole of a value that is worked out in several steps.
  void shift_result() {
    const Span all =
        tree_
            .pieces({site_.span.first, site_.span.end - (tree_.word(site_.span.end - 1) == ";" ? 1 : 0)},
                    {"=", "return"})
            .back();
    const bool is_a_result = site_.form == Site::Form::value || all.first > site_.span.first;
    if (!is_a_result || tree_.pieces(all, {"*", "/", "%"}).size() < 2 ||
        !is_numeric(drafts_.variables.sort_of(operand_before(tree_, all.end, all.first))))
      return;
    for (const char* shift : {" + 1", " - 1"})
      add(Kind::arithmetic, 1, all, {drafts_.after(all.end - 1, shift)});
  }

  // A test that leaves something out.
  void extend_condition() {
    const Variable* tested = nullptr;
    for (std::size_t at = site_.span.first; at < site_.span.end && tested == nullptr; ++at)
      tested = drafts_.variables.at(at);
    if (tested == nullptr || !tested->is_plain()) return;
    const bool is_worded = !drafts_.has_braces();
    for (const Variable* other : nearest(4)) {
      if (other == tested || !is_numeric(other->sort) || !is_numeric(tested->sort)) continue;
      for (const auto& [connective, comparison] : {std::pair{is_worded ? "or" : "||", "<"},
                                                   {is_worded ? "or" : "||", ">"},
                                                   {is_worded ? "and" : "&&", "<="},
                                                   {is_worded ? "and" : "&&", ">="}})
        add(Kind::condition, 6, site_.span,
            {drafts_.after(site_.span.end - 1,
                           fmt::format(" {} {} {} {}", connective, tested->name, comparison, other->name))});
    }
  }

  // A list of letters, as in `c == 'a' || c == 'b'`, that lacks one.
  void extend_letters() {
    const auto parts = tree_.pieces(site_.span, {"||", "or"});
    const Span last = parts.back();
    const std::string_view letter = tree_.word(last.end - 1);
    if (parts.size() < 3 || letter.size() != 3 || letter[0] != '\'' || !is_letter(letter[1]) ||
        tree_.word(last.end - 2) != "==")
      return;
    const std::string test = tree_.text_of({last.first - 1, last.end - 1});
    const char last_letter = letter[1] >= 'a' ? 'z' : 'Z';
    for (char other = letter[1] >= 'a' ? 'a' : 'A'; other <= last_letter; ++other)
      add(Kind::condition, 4, site_.span,
          {drafts_.after(last.end - 1, fmt::format(" {} '{}'", test, other))});
  }

 private:
  using Kind = Tweak::Kind;
  static constexpr std::size_t most_variables = 12;

  [[nodiscard]] std::span<const Variable* const> nearest(std::size_t count) const {
    return std::span(usable_).first(std::min(usable_.size(), count));
  }

  void add(Kind kind, int rarity, Span subject, std::vector<Patch> patches) {
    drafts_.rewrite(site_, drafts_.tweak(kind, rarity, subject, std::move(patches)));
  }
  void put(Kind kind, int rarity, Span span, std::string text) {
    add(kind, rarity, span, {drafts_.replacing(span, std::move(text))});
  }

  void number(std::size_t at) {
    for (auto& [text, rarity] : numbers_for(tree_.word(at), lead_))
      put(Kind::number, rarity, {at, at + 1}, std::move(text));
    int rarity = 3;
    for (const Variable* other : nearest(most_variables)) {
      if (other->sort == Sort::whole || other->sort == Sort::any)
        put(Kind::number, std::min(rarity++, 5), {at, at + 1}, std::string(other->name));
    }
    // The last of so many, as it was in the task's example.
    if (site_.form != Site::Form::condition || parse_number<int>(tree_.word(at)) <= 2 ||
        at + 1 != site_.span.end || !one_of(tree_.word(at - 1), {"==", "!=", "<"}))
      return;
    for (const Variable* other : nearest(4)) {
      if (other->sort == Sort::whole) put(Kind::number, 5, {at, at + 1}, fmt::format("{} - 1", other->name));
    }
  }

  void character(std::size_t at) {
    const std::string text(tree_.word(at));
    if (is_digit(text[1])) put(Kind::number, 3, {at, at + 1}, text.substr(1, 1));
    if (is_letter(text[1]))
      put(Kind::number, 3, {at, at + 1}, {text[0], static_cast<char>(text[1] ^ ('a' - 'A')), text[2]});
  }

  void name(std::size_t at, const Variable& variable) {
    if (!variable.is_plain() || variable.token == at) return;
    const bool is_written = drafts_.variables.is_written(at);
    exchange(at, variable);
    std::size_t nearness = 0;
    for (const Variable* other : usable_) {
      const bool must_be_alike = is_written || is_an_argument({at, at + 1});
      if (other == &variable || (must_be_alike ? other->is_constant || other->sort != variable.sort
                                               : !are_interchangeable(variable.sort, other->sort)))
        continue;
      const bool looks_like_it =
          other->name.size() > 2 && nearest_name(other->name, {std::string(variable.name)});
      if (++nearness > most_variables && !looks_like_it) continue;
      const int rarity = nearness <= most_variables / 2 || looks_like_it ? 3 : 4;
      put(Kind::variable, rarity, {at, at + 1}, std::string(other->name));
      if (at == site_.span.first) everywhere(variable, *other, rarity);
    }
    if (is_written || !is_numeric(variable.sort) || is_an_argument({at, at + 1})) return;
    for (const char* constant : {"0", "1"}) put(Kind::variable, 5, {at, at + 1}, constant);
  }

  void habits_of_scripts(std::size_t at) {
    const Token& token = tree_.tokens.at(at);
    if (token.kind == Token::Kind::string && contains(token.text, "{") && tree_.word(at - 1) != "f")
      add(Kind::format, 1, {at, at + 1}, {drafts_.before(at, "f")});
    if (tree_.word(at - 1) == "." && tree_.word(at + 1) != "(" && tree_.word(at - 2) != "self")
      add(Kind::number, 1, {at, at + 1}, {drafts_.after(at, "()")});
    if (token.text == "print" && at == site_.span.first) put(Kind::surplus, 2, {at, at + 1}, "return ");
  }

  // With each of the next few of its sort.
  void exchange(std::size_t at, const Variable& own) {
    constexpr int most = 2;
    int count = 0;
    for (std::size_t later = at + 1; later < site_.span.end && count < most && !own.is_constant; ++later) {
      const Variable* other = drafts_.variables.at(later);
      if (other == nullptr || other == &own || !other->is_plain() || other->is_constant ||
          other->sort != own.sort || tree_.word(at - 1) == "&")
        continue;
      ++count;
      add(Kind::variable, 4, {at, at + 1},
          {drafts_.replacing({at, at + 1}, std::string(other->name)),
           drafts_.replacing({later, later + 1}, std::string(own.name))});
    }
  }

  // As in a line that was copied, and not changed.
  void everywhere(const Variable& own, const Variable& other, int rarity) {
    std::vector<Patch> patches;
    for (std::size_t at = site_.span.first; at < site_.span.end; ++at) {
      if (drafts_.variables.at(at) == &own)
        patches.push_back(drafts_.replacing({at, at + 1}, std::string(other.name)));
    }
    add(Kind::variable, rarity, {site_.span.first, site_.span.first + 1}, std::move(patches));
  }

  // Only a language that declares nothing gets this far with one.
  void misspelling(std::size_t at) {
    Strings names{"print", "input", "range", "True", "False"};
    for (const Variable& each : drafts_.variables.all()) names.emplace_back(each.name);
    for (const Definition& each : tree_.functions) names.push_back(each.name);
    if (has(names, tree_.word(at))) return;
    if (const auto meant = nearest_name(tree_.word(at), names)) put(Kind::variable, 1, {at, at + 1}, *meant);
  }

  // It may be passed by reference.
  [[nodiscard]] bool is_an_argument(Span operand) const {
    return drafts_.dialect == Dialect::cpp && one_of(tree_.word(operand.first - 1), {"(", ","}) &&
           one_of(tree_.word(operand.end), {")", ","}) &&
           std::ranges::any_of(tree_.functions, [&](const Definition& each) {
             return contains(each.head, "&") && tree_.mentions(site_.span, {each.name});
           });
  }

  [[nodiscard]] bool is_read_as_a_number(Span operand) const {
    const bool is_a_statement = operand.first == site_.span.first && one_of(tree_.word(operand.end), {";"});
    const bool is_declared =
        drafts_.has_braces() || (operand.size() > 1 ? tree_.word(operand.first) == "len"
                                                    : drafts_.variables.at(operand.first) != nullptr);
    return !operand.empty() && is_declared && is_numeric(drafts_.variables.sort_of(operand)) &&
           !drafts_.variables.is_written(operand.first) &&
           !(is_a_statement && site_.form == Site::Form::statement) && !is_an_argument(operand) &&
           !tree_.mentions({operand.first, operand.first + 1}, {"swap"});
  }

  void off_by_one(Span operand) {
    const std::string_view before = operand.first > site_.span.first ? tree_.word(operand.first - 1) : "";
    const std::string_view next = site_.span.holds(operand.end) ? tree_.word(operand.end) : "";
    const bool needs_brackets =
        one_of(before, {"*", "/", "%", "-", "+", ")"}) || one_of(next, {"*", "/", "%"});
    // A change to the comparison itself does as much.
    const bool is_compared = one_of(before, {"<", ">", "<=", ">=", "==", "!="}) ||
                             one_of(next, {"<", ">", "<=", ">=", "==", "!="});
    for (const char* sign : {"+", "-"})
      put(Kind::number, is_compared || needs_brackets ? 3 : 2, operand,
          fmt::format("{}{} {} 1{}", needs_brackets ? "(" : "", tree_.text_of(operand), sign,
                      needs_brackets ? ")" : ""));
  }

  void arguments(std::size_t open) {
    const Span call{open - 1, closing(tree_.tokens, open) + 1};
    const auto items = tree_.pieces({open + 1, call.end - 1}, {","});
    for (std::size_t i = 0; i < items.size() && call.end <= site_.span.end; ++i) {
      for (std::size_t j = i + 1; j < items.size(); ++j) {
        const auto sort = [&](Span item) {
          return drafts_.variables.sort_of(
              operand_from(tree_, item.first + (tree_.word(item.first) == "&" ? 1 : 0), item.end));
        };
        if (is_scalar(sort(items[i])) && sort(items[i]) == sort(items[j]))
          add(Kind::arguments, contains(tree_.word(open - 1), "scanf") ? 6 : 2, call,
              {drafts_.replacing(items[i], tree_.text_of(items[j])),
               drafts_.replacing(items[j], tree_.text_of(items[i]))});
      }
    }
  }

  Drafts& drafts_;
  const SyntaxTree& tree_;
  const Site& site_;
  const Lead& lead_;
  std::vector<const Variable*> usable_;
};

}  // namespace

std::vector<std::pair<std::string, int>> numbers_for(std::string_view text, const Lead& lead) {
  const auto value = parse_number<int>(text);
  if (!value) {
    const auto real = parse_number<double>(text);
    if (!real) return {};
    // As a person would write it: 0.7 / 10 is not quite 0.07.
    const auto written = [](double number) {
      return real_literal(parse_number<double>(fmt::format("{:.12g}", number)).value_or(number));
    };
    return {
        {written(*real + 1), 3}, {written(*real - 1), 3}, {written(*real * 10), 4}, {written(*real / 10), 4}};
  }
  const long long own = *value;
  std::map<long long, int> rarities;
  const auto offer = [&](long long number, int rarity) {
    if (number != own && number >= 0 && number < INT_MAX) rarities.try_emplace(number, rarity);
  };
  offer(own + 1, 2);
  offer(own - 1, 2);
  offer(lead.number.value_or(0), 4);
  for (const long long number : {0LL, 1LL, 2LL}) offer(number, 4);
  // Units and ranges are often out by a round factor.
  if (own >= 10) {
    for (const long long number : {own * 10, own / 10, 10LL, 60LL, 100LL, 1000LL, 60LL * 60})
      offer(number, 4);
  }
  std::vector<std::pair<std::string, int>> numbers;
  numbers.reserve(rarities.size());
  for (const auto& [number, rarity] : rarities) numbers.emplace_back(std::to_string(number), rarity);
  return numbers;
}

void propose_operands(Drafts& drafts, const Statement& statement, const Site& site, const Lead& lead) {
  OperandProposer proposer(drafts, statement, site, lead);
  for (std::size_t at = site.span.first; at < site.span.end; ++at) proposer.propose_at(at);
  if (site.form != Site::Form::condition) return proposer.shift_result();
  proposer.extend_condition();
  proposer.extend_letters();
}

}  // namespace grader
