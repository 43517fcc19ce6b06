// Tweaks that add a statement.

#include <fmt/format.h>

#include "repair/proposals.hpp"

namespace grader {
namespace {

class Adder {
 public:
  Adder(Drafts& drafts, const Statement& neighbour, Site::Form side)
      : drafts_(drafts),
        tree_(drafts.tree),
        neighbour_(neighbour),
        side_(side),
        usable_(drafts.variables.usable_in(neighbour)) {
    constexpr std::size_t most_variables = 10;
    std::erase_if(usable_, [](const Variable* each) { return each->is_constant; });
    usable_.resize(std::min(usable_.size(), most_variables));
  }

  void add(int rarity, const std::string& code) {
    drafts_.insert(rarity, side_, neighbour_, code + (drafts_.has_braces() ? ";" : ""));
  }

  // A variable that should start afresh for each round.
  void add_resets(int rarity) {
    for (const Variable* each : usable_) {
      if (each->initial.size() == 1 && fits(each->initial))
        add(rarity, fmt::format("{} = {}", each->name, tree_.text_of(each->initial)));
    }
  }

  void add_copies(int rarity) {
    constexpr std::size_t longest = 24;
    constexpr int most = 16;
    int count = 0;
    for (const Statement& each : tree_.statements) {
      if (each.kind == Statement::Kind::simple && each.function == neighbour_.function &&
          !drafts_.prints(each) && each.span.size() <= longest && fits(each.span) && ++count <= most)
        drafts_.insert(rarity, side_, neighbour_, tree_.text_of(each.span));
    }
  }

  void add_updates() {
    const bool is_worded = !drafts_.has_braces();
    int nearness = 0;
    for (const Variable* each : usable_) {
      if (each->sort == Sort::truth) {
        add(4, fmt::format("{} = {}", each->name, is_worded ? "True" : "true"));
        add(4, fmt::format("{} = {}", each->name, is_worded ? "False" : "false"));
      }
      if (!is_numeric(each->sort)) continue;
      add(4, fmt::format("{}{}", each->name, is_worded ? " += 1" : "++"));
      add(5, fmt::format("{}{}", each->name, is_worded ? " -= 1" : "--"));
      for (const char* value : {"0", "1"}) add(6, fmt::format("{} = {}", each->name, value));
      if (++nearness <= 7) add_assignments(*each);
    }
  }

  void add_line_end() {
    const std::string_view text = tree_.text;
    add(3, !drafts_.has_braces()          ? "print()"
           : contains(text, "System.out") ? "System.out.println()"
           : contains(text, "cout")       ? R"(std::cout << "\n")"
                                          : R"(printf("\n"))");
  }

 private:
  void add_assignments(const Variable& target) {
    constexpr int most_sources = 4;
    int count = 0;
    for (const Variable* source : usable_) {
      if (source == &target || source->sort != target.sort || ++count > most_sources) continue;
      add(6, fmt::format("{} = {}", target.name, source->name));
      for (const char* sign : {"+", "-"})
        add(7, fmt::format("{} = {} {} 1", target.name, source->name, sign));
    }
  }

  [[nodiscard]] bool fits(Span code) const {
    for (std::size_t at = code.first; at < code.end; ++at) {
      const Variable* own = drafts_.variables.at(at);
      if (own != nullptr && (own != drafts_.variables.called(own->name, neighbour_.span.first) ||
                             neighbour_.span.holds(own->token)))
        return false;
    }
    return true;
  }

  Drafts& drafts_;
  const SyntaxTree& tree_;
  const Statement& neighbour_;
  Site::Form side_;
  std::vector<const Variable*> usable_;
};

bool holds_a_printer(const Drafts& drafts, const Statement& statement, const Lead& lead) {
  return !lead.printers.empty() && lead.printers.front().file == drafts.file &&
         drafts.tree.line_of(statement.span) <= lead.printers.front().line &&
         lead.printers.front().line <= drafts.tree.last_line_of(statement.span);
}

}  // namespace

// Most statements that are left out belong at one end of a block, or just before or after a loop.
void propose_additions(Drafts& drafts, const Statement& statement, const Lead& lead) {
  using Kind = Statement::Kind;
  const SyntaxTree& tree = drafts.tree;
  const Statement& parent = tree.statements[statement.parent.value_or(0)];
  const bool is_in_a_block = parent.kind == Kind::block;
  if (statement.kind == Kind::label || statement.kind == Kind::block || statement.kind == Kind::other ||
      (!is_in_a_block && !statement.is_leaf()))
    return;
  const bool is_first = !is_in_a_block || &tree.statements[parent.children.front()] == &statement;
  const bool is_last = !is_in_a_block || &tree.statements[parent.children.back()] == &statement;
  const bool ends_a_case = one_of(tree.word(statement.span.end), {"case", "default"});
  const bool is_in_a_loop = tree.around(statement, Kind::loop) != nullptr;
  const bool starts_a_round = is_first && parent.parent && tree.statements[*parent.parent].kind == Kind::loop;

  if (starts_a_round || (statement.kind == Kind::loop && is_in_a_loop)) {
    Adder adder(drafts, statement, Site::Form::before);
    adder.add_resets(3);
    adder.add_copies(4);
  }
  const bool jumps = statement.kind == Kind::jump;
  const bool never_ends = statement.kind == Kind::loop && !tree.mentions(statement.span, {"break"}) &&
                          one_of(tree.text_of(statement.condition), {"", "true"}) && statement.start.empty();
  if (never_ends) return;
  Adder adder(drafts, statement, jumps ? Site::Form::before : Site::Form::after);
  if (is_in_a_block && !jumps && holds_a_printer(drafts, statement, lead)) adder.add_line_end();
  if (!jumps && (ends_a_case || (is_last && is_in_a_loop && tree.around(statement, Kind::branch) != nullptr)))
    adder.add(ends_a_case ? 1 : 4, "break");
  if (!jumps && is_last && is_in_a_loop && tree.around(statement, Kind::branch) != nullptr)
    adder.add(4, "continue");
  if (jumps || is_last || statement.kind == Kind::loop) {
    adder.add_copies(5);
    adder.add_updates();
  }
}

}  // namespace grader
