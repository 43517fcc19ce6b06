// Tweaks that add a statement.

#include <fmt/format.h>

#include "repair/proposals.hpp"

namespace grader {
namespace {

std::string printing_of(const std::string& row, const Drafts& drafts) {
  const bool ends_line = row.ends_with('\n');
  return drafts.printing('"' + as_written(row.substr(0, row.size() - (ends_line ? 1 : 0))) + '"', Sort::text,
                         ends_line);
}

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

  // Without `global`, a function that sets these sets only its own.
  void add_globals() {
    Strings names;
    for (const Variable& each : drafts_.variables.all()) {
      const Variable* own = drafts_.variables.called(each.name, neighbour_.span.first);
      if (each.is_lasting && own != nullptr && !own->is_lasting && !own->is_parameter)
        names.emplace_back(each.name);
    }
    if (!names.empty()) add(1, "global " + join(names, ", "));
    for (const std::string& name : names) add(2, "global " + name);
  }

  void add_copies(int rarity, bool of_printers = false) {
    constexpr std::size_t longest = 24;
    constexpr int most = 16;
    int count = 0;
    for (const Statement& each : tree_.statements) {
      if (each.kind == Statement::Kind::simple && each.function == neighbour_.function &&
          drafts_.prints(each) == of_printers && each.span.size() <= longest && fits(each.span) &&
          ++count <= most)
        drafts_.insert(rarity, side_, neighbour_, tree_.text_of(each.span));
    }
  }

  // `shown` are the names in the statement that printed the wrong text.
  void add_updates(const Strings& shown) {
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
      if (++nearness <= 7 || has(shown, each->name)) add_assignments(*each, has(shown, each->name) ? 5 : 6);
    }
  }

  void add_line_end() { add(3, drafts_.printing("", Sort::text, true)); }

  void add_row(const std::string& row) {
    const bool ends_line = row.ends_with('\n');
    if (!parse_number<double>(trim(row))) return add(4, printing_of(row, drafts_));
    for (const Variable* each : usable_) {
      if (is_numeric(each->sort)) add(4, drafts_.printing(std::string(each->name), each->sort, ends_line));
    }
  }

 private:
  void add_assignments(const Variable& target, int rarity) {
    constexpr int most_sources = 4;
    int count = 0;
    for (const Variable* source : usable_) {
      if (source == &target || source->sort != target.sort || ++count > most_sources) continue;
      for (const char* shift : {"", " + 1", " - 1"})
        add(rarity, fmt::format("{} = {}{}", target.name, source->name, shift));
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

// A last `else`, which prints what is missing.
void propose_an_else(Drafts& drafts, const Statement& branch, const std::string& row) {
  constexpr std::size_t longest = 400;
  const Statement& last = *drafts.chain_from(branch).back();
  const auto indent = drafts.indent_of(branch);
  if (last.children.size() != 1 || !indent || branch.span.size() > longest) return;
  const std::string code = fmt::format(fmt::runtime(drafts.has_braces() ? "\n{}else {};" : "\n{}else: {}"),
                                       *indent, printing_of(row, drafts));
  const Statement* next = drafts.sibling(branch, 1);
  drafts.rewrite({Site::Form::statement, branch.span},
                 {Tweak::Kind::missing,
                  drafts.place_of((next == nullptr ? last : *next).span.first),
                  next == nullptr ? "if" : "",
                  {drafts.after(branch.span.end - 1, code)},
                  3});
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

  const bool starts_a_function =
      is_first && statement.function &&
      (!parent.parent || tree.statements[*parent.parent].function != statement.function);
  if (starts_a_function && !drafts.has_braces()) Adder(drafts, statement, Site::Form::before).add_globals();
  if (starts_a_round || starts_a_function || (statement.kind == Kind::loop && is_in_a_loop)) {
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
  if (!lead.missing_row.empty()) {
    adder.add_row(lead.missing_row);
    if (statement.kind == Kind::branch) propose_an_else(drafts, statement, lead.missing_row);
    if (is_last) adder.add_copies(5, true);
    if (is_first && !jumps) Adder(drafts, statement, Site::Form::before).add_row(lead.missing_row);
  }
  if (jumps || is_last || statement.kind == Kind::loop) {
    const Statement* printer = lead.printers.empty() ? nullptr : tree.leaf_at(lead.printers.front().line);
    adder.add_copies(5);
    adder.add_updates(printer == nullptr ? Strings{} : names_in(tree.text_of(printer->span), tree.syntax));
  }
}

}  // namespace grader
