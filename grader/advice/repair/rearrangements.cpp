// Tweaks that drop or move a statement, or change how it is governed.

#include "repair/proposals.hpp"

namespace grader {
namespace {

class Rearranger {
 public:
  Rearranger(Drafts& drafts, const Statement& statement)
      : drafts_(drafts),
        tree_(drafts.tree),
        statement_(statement),
        parent_(tree_.statements[statement.parent.value_or(0)]) {}

  void propose() {
    if (statement_.kind == Kind::simple || one_of(keyword(), {"break", "continue"}) ||
        (drafts_.is_bold && one_of(keyword(), {"throw", "raise"})))
      drop();
    if (one_of(keyword(), {"break", "continue"}) && tree_.around(statement_, Kind::loop) != nullptr)
      reword(Tweak::Kind::repetition, 3, keyword() == "break" ? "continue" : "break");
    if (keyword() == "while" && !jumps(statement_) &&
        !one_of(tree_.text_of(statement_.condition), {"true", "True"}))
      reword(Tweak::Kind::repetition, 2, "if");
    if (keyword() == "if" && statement_.children.size() == 1 && !jumps(statement_))
      reword(Tweak::Kind::repetition, 2, "while");
    if (statement_.kind == Kind::branch) {
      add_elses();
      drop_elses();
    }
    if (statement_.kind == Kind::branch || statement_.kind == Kind::loop) regroup();
    if (is_movable(statement_)) move();
  }

 private:
  using Kind = Statement::Kind;
  using Form = Site::Form;
  // A statement is copied whole for each change to it.
  static constexpr std::size_t longest_copied = 250;

  [[nodiscard]] std::string_view keyword() const { return tree_.keyword(statement_); }
  [[nodiscard]] bool jumps(const Statement& statement) const {
    return tree_.mentions(statement.span, {"break", "continue"});
  }
  [[nodiscard]] Span heading() const {
    return {statement_.span.first, std::max(statement_.condition.end, statement_.span.first + 1) +
                                       (drafts_.has_braces() && !statement_.condition.empty() ? 1 : 0)};
  }

  [[nodiscard]] const Statement* sibling(std::ptrdiff_t distance) const {
    return drafts_.sibling(statement_, distance);
  }

  [[nodiscard]] bool is_movable(const Statement& statement) const {
    constexpr std::size_t longest_moved = 40;
    return parent_.kind == Kind::block &&
           (statement.kind == Kind::simple || (statement.kind == Kind::jump && !drafts_.has_braces()) ||
            (statement.kind == Kind::branch && statement.span.size() <= longest_moved && !jumps(statement)));
  }

  // Its names mean the same there.
  [[nodiscard]] bool fits(Form side, const Statement& neighbour) const {
    const std::size_t there = side == Form::before ? neighbour.span.first : neighbour.span.end - 1;
    for (std::size_t at = statement_.span.first; at < statement_.span.end && drafts_.has_braces(); ++at) {
      const Variable* own = drafts_.variables.at(at);
      if (own != nullptr && !statement_.span.holds(own->token) &&
          (own != drafts_.variables.called(own->name, there) ||
           (neighbour.kind != Kind::declaration && neighbour.span.holds(own->token))))
        return false;
    }
    return neighbour.kind != Kind::label && !(side == Form::after && neighbour.kind == Kind::jump);
  }

  void move_to(int rarity, Form side, const Statement* neighbour) {
    if (neighbour != nullptr && fits(side, *neighbour)) drafts_.move(rarity, statement_, side, *neighbour);
  }

  void drop() {
    drafts_.proposals.push_back(
        {drafts_.tweak(Tweak::Kind::surplus, 3, statement_.span, {drafts_.removing(statement_)}),
         {{{Form::statement, statement_.span}, ""}},
         {tree_.line_of(statement_.span)}});
  }

  void reword(Tweak::Kind kind, int rarity, const std::string& word) {
    const std::size_t first = statement_.span.first;
    if (statement_.span.size() <= 4 * longest_copied)
      drafts_.rewrite({Form::statement, statement_.span},
                      drafts_.tweak(kind, rarity, heading(), {drafts_.replacing({first, first + 1}, word)}));
  }

  // One version stands for this statement and the next few together.
  void join_with(const std::vector<const Statement*>& next, Tweak made) {
    const Span all{statement_.span.first, next.back()->span.end};
    if (all.size() > 4 * longest_copied || next.back()->kind == Kind::declaration ||
        next.back()->kind == Kind::label)
      return;
    const std::string version = drafts_.version_of({Form::statement, all}, made.patches);
    Proposal proposal{
        std::move(made), {{{Form::statement, statement_.span}, version}}, {tree_.line_of(statement_.span)}};
    for (const Statement* each : next) proposal.versions.push_back({{Form::statement, each->span}, ""});
    drafts_.proposals.push_back(std::move(proposal));
  }

  [[nodiscard]] bool lacks_an_else(const Statement* each) const {
    return each != nullptr && each->kind == Kind::branch &&
           drafts_.chain_from(*each).back()->children.size() == 1;
  }

  // Before the next statement, and before each `if` of a row of them.
  void add_elses() {
    const Statement* next = sibling(1);
    if (!lacks_an_else(&statement_) || next == nullptr) return;
    const Span word{next->span.first, next->span.first + 1};
    if (next->kind == Kind::simple && drafts_.has_braces())
      join_with({next},
                drafts_.tweak(Tweak::Kind::branching, 4, word, {drafts_.before(word.first, "else ")}));
    std::vector<const Statement*> row;
    std::vector<Patch> patches;
    for (; next != nullptr && tree_.keyword(*next) == "if"; next = drafts_.sibling(*next, 1)) {
      row.push_back(next);
      patches.push_back(drafts_.before(next->span.first, drafts_.has_braces() ? "else " : "el"));
      if (!lacks_an_else(next) || lacks_an_else(sibling(-1))) break;
    }
    if (!row.empty())
      join_with({row.front()}, drafts_.tweak(Tweak::Kind::branching, 3, word, {patches.front()}));
    if (row.size() > 1) join_with(row, drafts_.tweak(Tweak::Kind::branching, 3, word, patches));
  }

  // The first, and each one that comes before an `if`.
  void drop_elses() {
    if (statement_.children.size() < 2 || statement_.span.size() > longest_copied) return;
    const auto word_before = [&](const Statement& other) {
      const std::size_t first = other.span.first;
      return drafts_.has_braces() ? Span{first - 1, first} : Span{first, first + 1};
    };
    const Span word = word_before(tree_.child(statement_, 1));
    if (drafts_.has_braces() ? parent_.kind != Kind::block : tree_.word(word.first) != "elif") return;
    const std::string instead = drafts_.has_braces() ? "" : "if";
    std::vector<Patch> patches{drafts_.replacing(word, instead)};
    drafts_.rewrite({Form::statement, statement_.span},
                    drafts_.tweak(Tweak::Kind::branching, 3, word, patches));
    const auto chain = drafts_.chain_from(statement_);
    for (std::size_t i = 2; i < chain.size(); ++i)
      patches.push_back(drafts_.replacing(word_before(*chain[i]), instead));
    if (patches.size() > 1)
      drafts_.rewrite({Form::statement, statement_.span},
                      drafts_.tweak(Tweak::Kind::branching, 3, word, patches));
  }

  // A semicolon that ends it too soon, or braces that it lacks.
  void regroup() {
    const Statement* next = sibling(1);
    if (!drafts_.has_braces() || next == nullptr || statement_.children.empty() || keyword() == "do") return;
    const Statement* last = &statement_;
    while ((last->kind == Kind::branch || last->kind == Kind::loop) && !last->children.empty())
      last = &tree_.statements[last->children.back()];
    if (last->kind == Kind::empty) {
      join_with({next},
                drafts_.tweak(Tweak::Kind::semicolon, 1, last->span, {drafts_.replacing(last->span, "")}));
    } else if (last->kind != Kind::block && next->is_leaf()) {
      const bool is_indented_with_it =
          drafts_.indent_of(*last) && drafts_.indent_of(*last) == drafts_.indent_of(*next);
      Tweak made =
          drafts_.tweak(Tweak::Kind::branching, is_indented_with_it ? 1 : 5, next->span,
                        {drafts_.after(last->span.first - 1, " {"), drafts_.after(next->span.end - 1, " }")});
      made.place = drafts_.place_of(last->span.first - 1);
      join_with({next}, std::move(made));
    }
  }

  // Into the block that a neighbour governs, at its near end.
  void move_into(const Statement* outer, Form side) {
    if (outer == nullptr || (outer->kind != Kind::loop && outer->kind != Kind::branch) ||
        outer->children.empty())
      return;
    const Statement* block = outer;
    while (block->kind != Kind::block && !block->children.empty())
      block = &tree_.child(*block, side == Form::before ? 0 : block->children.size() - 1);
    if (block->children.empty()) return;
    move_to(outer->kind == Kind::loop ? 3 : 4, side,
            &tree_.child(*block, side == Form::before ? 0 : block->children.size() - 1));
  }

  void move() {
    for (const std::ptrdiff_t distance : {1, 2, 3}) {
      move_to(distance == 1 ? 4 : 5, Form::after, sibling(distance));
      if (distance > 1 || sibling(-1) == nullptr || sibling(-1)->kind != Kind::simple)
        move_to(distance == 1 ? 4 : 5, Form::before, sibling(-distance));
      move_into(sibling(distance), Form::before);
    }
    move_into(sibling(-1), Form::after);
    const Statement* outer = parent_.parent ? &tree_.statements[*parent_.parent] : nullptr;
    while (outer != nullptr && outer->parent && tree_.statements[*outer->parent].kind == Kind::branch)
      outer = &tree_.statements[*outer->parent];
    if (outer == nullptr || !outer->parent || outer->function != statement_.function ||
        tree_.keyword(*outer) == "def")
      return;
    move_to(sibling(-1) == nullptr || outer->kind == Kind::loop ? 3 : 5, Form::before, outer);
    move_to(sibling(1) == nullptr ? 3 : 5, Form::after, outer);
    // An answer that is given in the first round, before the other items have been seen.
    if (keyword() == "return" && outer->kind == Kind::branch)
      move_to(2, Form::after, tree_.around(*outer, Kind::loop));
  }

  Drafts& drafts_;
  const SyntaxTree& tree_;
  const Statement& statement_;
  const Statement& parent_;
};

}  // namespace

void propose_rearrangements(Drafts& drafts, const Statement& statement) {
  Rearranger(drafts, statement).propose();
}

}  // namespace grader
