// Tweaks to the operators and brackets of an expression.

#include <fmt/format.h>

#include "repair/proposals.hpp"

namespace grader {
namespace {

class OperatorProposer {
 public:
  OperatorProposer(Drafts& drafts, const Site& site) : drafts_(drafts), tree_(drafts.tree), site_(site) {}

  void propose_at(std::size_t at) {
    const std::string_view word = tree_.word(at);
    // Python's // and ** are two tokens each.
    if (one_of(word, {"/", "*"}) && tree_.word(at - 1) == word) return;
    mark_ = {at, at + (one_of(word, {"/", "*"}) && tree_.word(at + 1) == word ? 2 : 1)};
    left_ = operand_before(tree_, at, site_.span.first);
    right_ = operand_from(tree_, mark_.end + (tree_.word(mark_.end) == "-" ? 1 : 0), site_.span.end);
    if (is_comparison(word)) comparison(word);
    if (one_of(word, {"&&", "||", "and", "or"})) connective(word);
    if (one_of(word, {"+", "-", "*", "/", "%", "&", "^"}) && are_numbers() && !joins_text()) arithmetic(word);
    if (word == "+" && are_numbers() && joins_text())
      add(Kind::arithmetic, 1, whole(),
          {drafts_.before(left_.first, "("), drafts_.after(right_.end - 1, ")")});
    if (one_of(word, {"=", "+=", "-=", "*=", "/="}) && !left_.empty()) assignment(word);
    if (one_of(word, {"++", "--"})) swap(Kind::arithmetic, 2, word == "++" ? "--" : "++");
    if (one_of(word, {"++", "--"}) && left_.size() == 1 && tree_.word(left_.first - 1) == "=")
      swap(Kind::arithmetic, 1, word == "++" ? " + 1" : " - 1");
    if (one_of(word, {"!", "not"})) swap(Kind::condition, 2, "");
    if (word == "(" && left_.empty()) brackets(at);
  }

  void negate() {
    const Span all = site_.span;
    add(Kind::condition, 5, all,
        {drafts_.before(all.first, drafts_.has_braces() ? "!(" : "not ("), drafts_.after(all.end - 1, ")")});
    const auto parts = tree_.pieces(all, {"&&", "||", "and", "or"});
    for (std::size_t i = 0; parts.size() > 1 && i < parts.size(); ++i) {
      const std::size_t from = i == 0 ? tree_.begin_of(all) : tree_.end_of(parts[i - 1]);
      const std::size_t to = i == 0 ? tree_.begin_of(parts[1]) : tree_.end_of(parts[i]);
      add(Kind::condition, 4, all, {{from, to - from, ""}});
    }
  }

 private:
  using Kind = Tweak::Kind;

  static bool is_comparison(std::string_view word) {
    return one_of(word, {"<", "<=", ">", ">=", "==", "!="});
  }

  [[nodiscard]] Sort sort_of(Span operand) const { return drafts_.variables.sort_of(operand); }
  [[nodiscard]] bool counts(Span operand) const {
    return is_numeric(sort_of(operand)) || sort_of(operand) == Sort::letter ||
           (drafts_.is_bold && !operand.empty());
  }
  [[nodiscard]] bool are_numbers() const { return counts(left_) && counts(right_); }
  [[nodiscard]] Span whole() const { return {left_.first, std::max(right_.end, mark_.end)}; }

  // As in "Total: " + a + b.
  [[nodiscard]] bool joins_text() const {
    Span operand = left_;
    while (!operand.empty() && sort_of(operand) != Sort::text && tree_.word(operand.first - 1) == "+" &&
           operand.first > site_.span.first)
      operand = operand_before(tree_, operand.first - 1, site_.span.first);
    return sort_of(operand) == Sort::text;
  }

  void add(Kind kind, int rarity, Span subject, std::vector<Patch> patches) {
    drafts_.rewrite(site_, drafts_.tweak(kind, rarity, subject, std::move(patches)));
  }
  void swap(Kind kind, int rarity, std::string_view other) {
    add(kind, rarity, whole(), {drafts_.replacing(mark_, std::string(other))});
  }

  void comparison(std::string_view word) {
    const bool is_equality = one_of(word, {"==", "!="});
    if (word == "==" && site_.form == Site::Form::statement && left_.first == site_.span.first)
      swap(Kind::assignment, 1, "=");
    if (is_equality && drafts_.dialect == Dialect::java &&
        (sort_of(left_) == Sort::text || sort_of(right_) == Sort::text))
      add(Kind::comparison, 1, whole(),
          {drafts_.replacing(whole(), fmt::format("{}{}.equals({})", word == "==" ? "" : "!",
                                                  tree_.text_of(left_), tree_.text_of(right_)))});
    const bool is_ordered = !left_.empty() && !right_.empty() && (counts(left_) || counts(right_)) &&
                            !tree_.mentions(whole(), {"NULL", "cin"});
    if (!is_ordered) {
      if (is_equality) swap(Kind::comparison, 2, word == "==" ? "!=" : "==");
      return;
    }
    for (const std::string_view other : {"<", "<=", ">", ">=", "==", "!="}) {
      const bool is_near = !is_equality && other[0] == word[0];
      const bool is_opposite = is_equality == one_of(other, {"==", "!="}) && other.size() == word.size();
      swap(Kind::comparison, is_near ? 1 : is_opposite ? 2 : 3, other);
    }
    if (drafts_.has_braces() && is_comparison(tree_.word(right_.end)) && site_.span.holds(right_.end))
      add(Kind::condition, 1, site_.span, {drafts_.after(right_.end - 1, " && " + tree_.text_of(right_))});
    // x == 1 || 2
    std::vector<Patch> completions;
    for (std::size_t end = right_.end;
         one_of(tree_.word(end), {"||", "&&", "or", "and"}) &&
         operand_from(tree_, end + 1, site_.span.end).size() == 1 && !is_comparison(tree_.word(end + 2));
         end += 2)
      completions.push_back(drafts_.before(end + 1, fmt::format("{} {} ", tree_.text_of(left_), word)));
    if (!completions.empty()) add(Kind::condition, 1, site_.span, completions);
  }

  void connective(std::string_view word) {
    add(Kind::condition, 1, site_.form == Site::Form::condition ? site_.span : whole(),
        {drafts_.replacing(mark_, word == "&&"    ? "||"
                                  : word == "||"  ? "&&"
                                  : word == "and" ? "or"
                                                  : "and")});
  }

  void arithmetic(std::string_view word) {
    const bool are_whole = sort_of(left_) != Sort::real && sort_of(right_) != Sort::real;
    for (const std::string_view other : {"+", "-", "*", "/", "%"}) {
      const bool is_twin = (one_of(word, {"+", "-"}) && one_of(other, {"+", "-"})) ||
                           (one_of(word, {"/", "%", "&"}) && one_of(other, {"/", "%"}));
      if (other != "%" || are_whole) swap(Kind::arithmetic, is_twin ? 2 : 4, other);
    }
    if (one_of(word, {"+", "-"}) && right_.size() == 1) {
      const std::size_t from = tree_.end_of(left_);
      add(Kind::arithmetic, tree_.word(right_.first) == "1" ? 1 : 4, whole(),
          {{from, tree_.end_of(right_) - from, ""}});
    }
    if (one_of(word, {"-", "/", "%"}) && right_.first == mark_.end)
      add(Kind::arithmetic, 3, whole(),
          {drafts_.replacing(left_, tree_.text_of(right_)), drafts_.replacing(right_, tree_.text_of(left_))});
    if (word == "/" && !drafts_.has_braces()) swap(Kind::arithmetic, 1, mark_.size() == 1 ? "//" : "/");
    if (word == "^" && !drafts_.has_braces()) swap(Kind::arithmetic, 1, "**");
    if (word == "/" && drafts_.has_braces() && are_whole && wants_fractions())
      add(Kind::type, 2, whole(), {drafts_.before(left_.first, "(double) ")});
    group_with_neighbour();
  }

  [[nodiscard]] bool wants_fractions() const {
    return std::ranges::any_of(drafts_.variables.all(),
                               [](const Variable& each) { return each.sort == Sort::real; }) ||
           tree_.mentions(site_.span, {"cout", "printf", "println"});
  }

  // a + b / 2, and a % b + 1
  void group_with_neighbour() {
    const auto is_tight = [](std::string_view mark) { return one_of(mark, {"*", "/", "%"}); };
    if (!one_of(tree_.word(mark_.first), {"+", "-"})) return;
    std::size_t first = left_.first;
    while (first > site_.span.first && one_of(tree_.word(first - 1), {"+", "-"}) &&
           is_tight(tree_.word(right_.end)) && !operand_before(tree_, first - 1, site_.span.first).empty())
      first = operand_before(tree_, first - 1, site_.span.first).first;
    if (is_tight(tree_.word(right_.end)) ||
        (first > site_.span.first && (is_tight(tree_.word(first - 1)) || tree_.word(first - 1) == "-")))
      add(Kind::arithmetic, 2, {first, right_.end},
          {drafts_.before(first, "("), drafts_.after(right_.end - 1, ")")});
  }

  void brackets(std::size_t open) {
    const std::size_t close = closing(tree_.tokens, open);
    const Span inside{open + 1, close};
    if (tree_.pieces(inside, {"+", "-", "&&", "||", "and", "or"}).size() > 1 && site_.span.holds(close) &&
        open > site_.span.first && !one_of(tree_.word(open - 1), {"<<", ">", "+"}))
      add(Kind::arithmetic, 3, {open, close + 1},
          {drafts_.replacing({open, open + 1}, ""), drafts_.replacing({close, close + 1}, "")});
  }

  void assignment(std::string_view word) {
    if (site_.form == Site::Form::condition && word == "=") return swap(Kind::comparison, 1, "==");
    if (word == "=" && left_.size() == 1 && tree_.text_of(left_) == tree_.text_of(right_) &&
        right_.end + 1 >= site_.span.end && drafts_.dialect != Dialect::c)
      add(Kind::assignment, 1, whole(),
          {drafts_.before(left_.first, drafts_.dialect == Dialect::cpp    ? "this->"
                                       : drafts_.dialect == Dialect::java ? "this."
                                                                          : "self.")});
    if (!is_numeric(sort_of(left_)) && !drafts_.is_bold) return;
    if (word == "=" && one_of(tree_.word(mark_.end), {"+", "-"}))
      add(Kind::assignment, 1, whole(),
          {drafts_.replacing({mark_.first, mark_.end + 1}, std::string(tree_.word(mark_.end)) + "=")});
    for (const std::string_view other : {"=", "+=", "-=", "*="})
      swap(Kind::assignment,
           other == "*="                  ? 5
           : word == "=" && other == "-=" ? 4
           : word == "="                  ? 3
                                          : 2,
           other);
    const bool is_all_of_it = right_.end + (tree_.word(site_.span.end - 1) == ";" ? 1 : 0) == site_.span.end;
    const Variable* source = right_.size() == 1 ? drafts_.variables.at(right_.first) : nullptr;
    if (word == "=" && is_all_of_it && source != nullptr && !source->is_constant && source->is_plain())
      add(Kind::assignment, 3, whole(),
          {drafts_.replacing(left_, tree_.text_of(right_)), drafts_.replacing(right_, tree_.text_of(left_))});
  }

  Drafts& drafts_;
  const SyntaxTree& tree_;
  const Site& site_;
  // The operator that is being looked at, and its operands.
  Span mark_;
  Span left_;
  Span right_;
};

}  // namespace

void propose_operators(Drafts& drafts, const Site& site) {
  OperatorProposer proposer(drafts, site);
  for (std::size_t at = site.span.first; at < site.span.end; ++at) proposer.propose_at(at);
  if (site.form == Site::Form::condition) proposer.negate();
}

}  // namespace grader
