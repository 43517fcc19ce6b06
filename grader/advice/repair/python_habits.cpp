// Tweaks for what goes wrong with Python's lists, names and returns.

#include <fmt/format.h>

#include "repair/proposals.hpp"

namespace grader {
namespace {

using Kind = Tweak::Kind;

bool changes_in_place(std::string_view method) {
  return one_of(method, {"sort", "reverse", "append", "extend", "insert", "remove", "add", "update"});
}

class Habits {
 public:
  Habits(Drafts& drafts, const Statement& statement)
      : drafts_(drafts),
        tree_(drafts.tree),
        statement_(statement),
        site_{Site::Form::statement, statement.span} {
    constexpr std::size_t most_names = 8;
    for (const Variable& each : drafts.variables.all()) {
      const bool is_in_sight = &each == drafts.variables.called(each.name, statement.span.first);
      if (is_in_sight && each.is_lasting == !statement.function && each.name != "self" &&
          names_.size() < most_names)
        names_.push_back(&each);
    }
  }

  void propose() {
    constexpr std::size_t longest = 60;
    const Span code = statement_.is_leaf()       ? statement_.span
                      : statement_.start.empty() ? statement_.condition
                                                 : statement_.start;
    if (code.size() > longest) return;
    if (!statement_.is_leaf()) site_ = {Site::Form::value, code};
    for (std::size_t at = code.first; at < code.end; ++at) propose_at(at);
    if (!statement_.start.empty()) items_of_a_loop();
    if (statement_.kind == Statement::Kind::simple) lost_value();
    if (tree_.keyword(statement_) == "return") other_result();
    if (!statement_.function || !statement_.parent) return;
    const auto& siblings = tree_.statements[*statement_.parent].children;
    if (is_in_body_at(siblings.front())) special_case();
    if (is_in_body_at(siblings.back())) last_return();
  }

 private:
  // It is the statement with that index, and stands directly in a function.
  [[nodiscard]] bool is_in_body_at(std::size_t index) const {
    const Statement& block = tree_.statements[statement_.parent.value_or(0)];
    return block.parent && tree_.keyword(tree_.statements[*block.parent]) == "def" &&
           &tree_.statements[index] == &statement_;
  }

  void put(Kind kind, int rarity, Span span, std::string text) {
    drafts_.rewrite(site_, drafts_.tweak(kind, rarity, span, {drafts_.replacing(span, std::move(text))}));
  }

  [[nodiscard]] bool is_a_sequence(const Variable& variable) const {
    for (std::size_t at = variable.scope.first; at < variable.scope.end; ++at) {
      if (drafts_.variables.at(at) == &variable &&
          (one_of(tree_.word(at + 1), {"[", "."}) || tree_.word(at - 1) == "in" ||
           one_of(tree_.word(at - 2), {"len", "enumerate", "sorted", "list"})))
        return true;
    }
    return variable.has_items;
  }

  void propose_at(std::size_t at) {
    const std::string_view word = tree_.word(at);
    if (tree_.tokens[at].kind == Token::Kind::word && tree_.word(at - 1) != ".") name(at);
    if (tree_.word(at + 1) == "(") call(at);
    if (word == "is")
      put(Kind::comparison, 2, {at, at + (tree_.word(at + 1) == "not" ? 2 : 1)},
          tree_.word(at + 1) == "not" ? "!=" : "==");
    if (word == "in" && tree_.word(at - 1) != "not" && statement_.start.empty())
      put(Kind::condition, 3, {at, at + 1}, "not in");
    const bool is_empty =
        (word == "(" && tree_.word(at + 1) == ")") || (word == "[" && tree_.word(at + 1) == "]");
    if (is_empty && one_of(tree_.word(at - 1), {"=", "return"}))
      put(Kind::type, 2, {at, at + 2}, word == "(" ? "[]" : "()");
    // An empty list is not equal to an empty tuple, nor to False.
    if (one_of(tree_.word(at - 1), {"==", "!="}) && (is_empty || one_of(word, {"False", "None"}))) {
      const Span left = operand_before(tree_, at - 1, site_.span.first);
      if (!left.empty())
        put(Kind::comparison, 1, {left.first, at + (is_empty ? 2 : 1)},
            fmt::format("len({}) {} 0", tree_.text_of(left), tree_.word(at - 1)));
    }
    if (const Span item{at + 1, site_.span.end}; one_of(word, {"+=", "+"}) && !item.empty()) {
      const Span added = word == "+" ? operand_from(tree_, item.first, item.end) : item;
      if (added.empty() || tree_.tokens[added.first].kind == Token::Kind::number) return;
      put(Kind::type, word == "+" ? 3 : 1, added, "[" + tree_.text_of(added) + "]");
      put(Kind::type, 3, added, "(" + tree_.text_of(added) + ",)");
      put(Kind::type, 3, added, "str(" + tree_.text_of(added) + ")");
    }
  }

  void name(std::size_t at) {
    const Variable* own = drafts_.variables.at(at);
    const std::string_view word = tree_.word(at);
    if (tree_.word(at + 1) == "(" || tree_.word(at + 1) == "=" ||
        one_of(word,
               {"and",   "or",   "not",    "in",   "is",    "if",       "else", "for",   "return", "True",
                "False", "None", "lambda", "pass", "break", "continue", "del",  "raise", "self",   "f"}))
      return;
    for (const Variable* other : names_) {
      if (other == own || (own != nullptr && !(is_a_sequence(*own) && is_a_sequence(*other)))) continue;
      std::vector<Patch> patches;
      for (std::size_t each = at; each < (own == nullptr ? site_.span.end : at + 1); ++each) {
        if (tree_.word(each) == word)
          patches.push_back(drafts_.replacing({each, each + 1}, std::string(other->name)));
      }
      drafts_.rewrite(
          site_, drafts_.tweak(Kind::variable, own == nullptr ? 2 : 3, {at, at + 1}, std::move(patches)));
    }
    // An index, where its item is meant.
    if (own == nullptr || !own->statement || tree_.word(at - 1) == "[" ||
        tree_.word(tree_.statements[*own->statement].start.first) != "range")
      return;
    for (const Variable* other : names_) {
      if (is_a_sequence(*other))
        put(Kind::variable, 3, {at, at + 1}, fmt::format("{}[{}]", other->name, word));
    }
  }

  void call(std::size_t at) {
    const std::string_view word = tree_.word(at);
    const std::size_t close = closing(tree_.tokens, at + 1);
    if (!site_.span.holds(close)) return;
    for (const auto& [one, other] : {std::pair{"append", "extend"}, {"pop", "remove"}, {"upper", "lower"}}) {
      if (word == one || word == other) put(Kind::method, 2, {at, at + 1}, word == one ? other : one);
    }
    if (one_of(word, {"sort", "sorted"}) && !tree_.mentions({at, close}, {"reverse"}))
      drafts_.rewrite(
          site_, drafts_.tweak(Kind::number, 2, {at, close + 1},
                               {drafts_.before(close, close == at + 2 ? "reverse=True" : ", reverse=True")}));
    if (word == "range" && close == at + 3 && drafts_.variables.at(at + 2) != nullptr)
      put(Kind::type, 2, {at + 2, close}, fmt::format("len({})", tree_.word(at + 2)));
  }

  void items_of_a_loop() {
    const Span items = statement_.start;
    if (items.size() != 1) return;
    // A list that changes while a loop goes through it.
    put(Kind::items, 2, items, tree_.text_of(items) + "[:]");
    put(Kind::items, 2, items, "range(len(" + tree_.text_of(items) + "))");
    put(Kind::items, 3, items, "range(" + tree_.text_of(items) + ")");
  }

  // A value that is worked out and not kept, or one that is kept though it is None.
  void lost_value() {
    const Span all = statement_.span;
    if (tree_.word(all.first + 1) == "=" && tree_.word(all.first + 3) == "." &&
        changes_in_place(tree_.word(all.first + 4)))
      put(Kind::assignment, 1, all, tree_.text_of({all.first + 2, all.end}));
    if (tree_.pieces(all, {"=", "+=", "-=", "*=", "/="}).size() > 1 || drafts_.prints(statement_)) return;
    if (statement_.function) put(Kind::surplus, 2, all, "return " + tree_.text_of(all));
    for (std::size_t at = all.first; at < all.end; ++at) {
      if (drafts_.variables.at(at) != nullptr)
        return put(Kind::assignment, 2, all, fmt::format("{} = {}", tree_.word(at), tree_.text_of(all)));
    }
  }

  [[nodiscard]] std::vector<std::pair<std::string, int>> results() const {
    // False and 0 are equal, so either would pass, and the one that suits the code must come first.
    const bool has_truths = contains(tree_.text, "True") || contains(tree_.text, "False");
    std::vector<std::pair<std::string, int>> found{
        {"False", has_truths ? 2 : 4}, {"True", has_truths ? 2 : 4}, {"0", 3}, {"-1", 3}};
    for (const Variable* each : names_) {
      found.emplace_back(each->name, 2);
      if (is_a_sequence(*each)) found.emplace_back(fmt::format("len({})", each->name), 2);
    }
    return found;
  }

  void other_result() {
    const Span all = statement_.span;
    const Span value{all.first + 1, all.end};
    if (value.size() <= 3) {
      for (const auto& [result, rarity] : results()) put(Kind::number, rarity + 2, all, "return " + result);
    }
    if (value.empty()) return;
    const std::string text = tree_.text_of(value);
    if (const auto indent = drafts_.indent_of(statement_);
        indent && tree_.word(value.first + 1) == "." && changes_in_place(tree_.word(value.first + 2)))
      put(Kind::assignment, 1, all, fmt::format("{}\n{}return {}", text, *indent, tree_.word(value.first)));
    for (const char* type : {"list", "tuple", "int", "str"})
      put(Kind::type, 3, value, fmt::format("{}({})", type, text));
    if (value.size() == 1) put(Kind::number, 4, value, text + "[::-1]");
  }

  void last_return() {
    if (statement_.kind == Statement::Kind::jump) return;
    for (const auto& [result, rarity] : results())
      drafts_.insert(rarity - 1, Site::Form::after, statement_, "return " + result);
  }

  // The empty list or the zero that the function leaves out, and a counter that it never starts.
  void special_case() {
    const auto indent = drafts_.indent_of(statement_);
    if (!indent) return;
    const std::string deeper = *indent + (indent->ends_with('\t') ? "\t" : "    ");
    for (const Variable* each : names_) {
      if (!each->is_parameter) continue;
      const std::string test =
          is_a_sequence(*each) ? fmt::format("len({}) == 0", each->name) : fmt::format("{} == 0", each->name);
      for (const char* result : {"0", "1", "[]", "\"\"", "False", "True"})
        drafts_.insert(4, Site::Form::before, statement_,
                       fmt::format("if {}:\n{}return {}", test, deeper, result));
    }
    const Span body = tree_.statements[statement_.parent.value_or(0)].span;
    for (std::size_t at = body.first; at < body.end; ++at) {
      if (one_of(tree_.word(at + 1), {"+=", "-=", "*="}) && tree_.tokens[at].kind == Token::Kind::word &&
          tree_.word(at - 1) != "." && drafts_.variables.at(at) == nullptr)
        drafts_.insert(1, Site::Form::before, statement_,
                       fmt::format("{} = {}", tree_.word(at), tree_.word(at + 1) == "*=" ? 1 : 0));
    }
  }

  Drafts& drafts_;
  const SyntaxTree& tree_;
  const Statement& statement_;
  Site site_;
  // The function's own variables, or the script's.
  std::vector<const Variable*> names_;
};

}  // namespace

void propose_python_habits(Drafts& drafts, const Statement& statement) {
  if (drafts.dialect == Dialect::python && statement.kind != Statement::Kind::block)
    Habits(drafts, statement).propose();
}

}  // namespace grader
