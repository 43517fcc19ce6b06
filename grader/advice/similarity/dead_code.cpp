#include "similarity/dead_code.hpp"

#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace grader {
namespace {

// What is needed, given some things that are and what each thing needs.
template <typename Key>
class Needs {
 public:
  void add(const std::optional<Key>& by, Key needed) { (by ? edges_[*by] : pending_).push_back(needed); }

  const std::unordered_set<Key>& closure() {
    while (!pending_.empty()) {
      const Key next = pending_.back();
      pending_.pop_back();
      if (needed_.insert(next).second && edges_.contains(next)) append(pending_, edges_[next]);
    }
    return needed_;
  }

 private:
  std::unordered_map<Key, std::vector<Key>> edges_;
  std::vector<Key> pending_;
  std::unordered_set<Key> needed_;
};

bool is_never_true(const SyntaxTree& tree, Span condition) {
  const auto is_digits = [&](std::size_t at) { return std::ranges::all_of(tree.word(at), is_digit); };
  if (condition.size() == 3 && is_digits(condition.first) && is_digits(condition.first + 2)) {
    const auto left = parse_number<long>(tree.word(condition.first));
    const auto right = parse_number<long>(tree.word(condition.first + 2));
    const std::string_view test = tree.word(condition.first + 1);
    return left < right   ? one_of(test, {"==", ">", ">="})
           : left > right ? one_of(test, {"==", "<", "<="})
                          : one_of(test, {"!=", "<", ">"});
  }
  return condition.size() == 1 && one_of(tree.word(condition.first), {"0", "false", "False"});
}

void leave_out_unreachable(FileReading& file) {
  using enum Statement::Kind;
  const SyntaxTree& tree = file.tree;
  for (const Statement& each : tree.statements) {
    if (each.kind == empty) file.leave_out(each.span);
    if (!each.children.empty() && tree.keyword(each) != "do" && is_never_true(tree, each.condition))
      file.leave_out(
          {each.span.first, tree.statements[each.children.front()].span.end + (each.children.size() - 1)});
    bool has_jumped = false;
    for (const std::size_t index : each.children) {
      const Statement& child = tree.statements[index];
      has_jumped = has_jumped && child.kind != label;
      if (has_jumped) file.leave_out(child.span);
      has_jumped = has_jumped || (each.kind == block && child.kind == jump);
    }
  }
}

void leave_out_prototypes(FileReading& file) {
  const SyntaxTree& tree = file.tree;
  for (std::size_t at = 0, first = 0; at < tree.tokens.size() && tree.syntax.has_braces(); ++at) {
    if (file.uses[at].function == nullptr && !one_of(tree.word(at), {";", "{", "}"})) continue;
    const Span piece{std::exchange(first, at + 1), at + 1};
    if (tree.word(at) == ";" && tree.mentions(piece, {"(", "using", "import"}) &&
        !tree.mentions(piece, {"="}))
      file.leave_out(piece);
  }
}

bool is_called_unseen(const Definition& function) {
  return function.name == function.owner || function.name.starts_with('~') ||
         function.name.starts_with("operator") || function.name.starts_with("__") ||
         function.head.starts_with('@') ||
         (!function.owner.empty() &&
          one_of(function.name, {"toString", "equals", "hashCode", "compareTo", "compare", "run", "what"}));
}

void add_calls(const FileReading& file, Needs<std::string_view>& needs) {
  const SyntaxTree& tree = file.tree;

  for (std::size_t at = 0; at < tree.tokens.size(); ++at) {
    const TokenUse& use = file.uses[at];
    const auto caller =
        use.function == nullptr ? std::nullopt : std::optional<std::string_view>(use.function->name);

    if (use.is_left_out) continue;
    if (!tree.syntax.has_braces() && tree.tokens[at].kind == Token::Kind::string &&
        contains(tree.word(at), "{")) {
      for (const Token& inner : tokenize(tree.word(at).substr(1), {""})) needs.add(caller, inner.text);
    }
    if (tree.tokens[at].kind == Token::Kind::word && !one_of(tree.word(at - 1), {"class", "interface"}))
      needs.add(caller, tree.word(at));
  }
  for (const Token& token : file.all_tokens) {
    if (token.in_directive) needs.add(std::nullopt, token.text);
  }
  for (const Definition& function : tree.functions) {
    if (function.is_main()) needs.add(std::nullopt, function.name);
    if (is_called_unseen(function))
      needs.add(function.owner.empty() ? std::nullopt : std::optional<std::string_view>(function.owner),
                function.name);
  }
}

Names leave_out_uncalled(ProgramReading& program, const Names& asked_for) {
  Needs<std::string_view> needs;
  for (const std::string& name : asked_for) needs.add(std::nullopt, name);
  for (const FileReading& file : program.files) add_calls(file, needs);
  const auto& called = needs.closure();
  const auto is_uncalled = [&](const TokenUse& each) {
    return each.function != nullptr && !called.contains(each.function->name);
  };

  // With next to nothing that runs by itself, the functions are the work.
  constexpr std::ptrdiff_t least_program = 25;
  std::ptrdiff_t running = 0;
  for (const FileReading& file : program.files)
    running += std::ranges::count_if(file.uses, [&](const TokenUse& each) {
      return !is_uncalled(each) && (each.function != nullptr || !file.tree.syntax.has_braces());
    });
  Names uncalled;
  for (FileReading& file : program.files) {
    for (TokenUse& each : file.uses) {
      if (running < least_program || !is_uncalled(each)) continue;
      each.is_left_out = true;
      uncalled.insert(each.function->name);
    }
  }
  return uncalled;
}

bool may_have_an_effect(const SyntaxTree& tree, Span span) {
  for (std::size_t at = span.first; at < span.end; ++at) {
    if (one_of(tree.word(at), {"<<", ">>"}) ||
        (tree.word(at + 1) == "(" && tree.tokens[at].kind == Token::Kind::word))
      return true;
  }
  return false;
}

// Code that does nothing but give a variable its place or a value.
struct Store {
  Span span;
  std::size_t variable = 0;
};

void add_declarators(const FileReading& file, std::vector<Store>& stores) {
  const SyntaxTree& tree = file.tree;
  for (const Variable& each : file.variables.all()) {
    if (each.type.empty() || !one_of(tree.word(each.token + 1), {"=", ";", ",", "["})) continue;
    std::size_t end = each.token;
    for (; end < tree.tokens.size() && !one_of(tree.word(end), {",", ";", ")"}); ++end) {
      if (one_of(tree.word(end), {"(", "[", "{"})) end = closing(tree.tokens, end);
    }
    if (!may_have_an_effect(tree, {each.token, end}) && tree.word(each.token - 1) != "&")
      stores.push_back({{each.token, end + (tree.word(end) == "," ? 1 : 0)}, file.uses[each.token].variable});
  }
}

void add_assignment(const FileReading& file, Span span, std::vector<Store>& stores) {
  const SyntaxTree& tree = file.tree;
  const bool is_prefixed = one_of(tree.word(span.first), {"++", "--"});
  const std::size_t name = span.first + (is_prefixed ? 1 : 0);
  const Variable* target = name < span.end ? file.variables.at(name) : nullptr;
  if (target == nullptr || (target->is_parameter && tree.syntax.has_braces()) ||
      tree.word(target->token - 1) == "&")
    return;
  if ((is_prefixed || one_of(tree.word(name + 1), {"=", "+=", "-=", "*=", "/=", "%=", "++", "--"})) &&
      !may_have_an_effect(tree, span))
    stores.push_back({span, file.uses[name].variable});
}

std::vector<Store> stores_in(const FileReading& file) {
  std::vector<Store> stores;
  add_declarators(file, stores);
  for (const Statement& each : file.tree.statements) {
    if (each.kind == Statement::Kind::simple) add_assignment(file, each.span, stores);
  }
  return stores;
}

void add_reads(const FileReading& file, const std::vector<Store>& stores, Needs<std::size_t>& needs) {
  std::vector<std::optional<std::size_t>> stored_in(file.uses.size());
  for (const Store& store : stores) {
    for (std::size_t at = store.span.first; at < store.span.end; ++at) stored_in[at] = store.variable;
  }
  for (std::size_t at = 0; at < file.uses.size(); ++at) {
    const TokenUse& use = file.uses[at];
    if (use.is_left_out) continue;
    if (use.kind == TokenUse::Kind::variable) needs.add(stored_in[at], use.variable);
    if (file.tree.syntax.has_braces() || file.tree.tokens[at].kind != Token::Kind::string ||
        !contains(file.tree.word(at), "{"))
      continue;
    for (const Token& inner : tokenize(file.tree.word(at).substr(1), {""})) {
      if (const Variable* shown = file.variables.called(inner.text, at))
        needs.add(stored_in[at], file.uses[shown->token].variable);
    }
  }
}

// The type of variables that are all gone, and a branch or a loop around nothing.
void leave_out_husks(FileReading& file) {
  const SyntaxTree& tree = file.tree;
  std::set<std::size_t> needed_types;
  for (const Variable& each : file.variables.all()) {
    if (!each.type.empty() && !file.uses[each.token].is_left_out) needed_types.insert(each.type.first);
  }
  for (const Variable& each : file.variables.all()) {
    if (each.type.empty() || needed_types.contains(each.type.first)) continue;
    std::size_t end = each.token;
    while (end < tree.tokens.size() && tree.word(end) != ";" && file.uses[end].is_left_out) ++end;
    file.leave_out({each.type.first, end + (tree.word(end) == ";" ? 1 : 0)});
  }
  for (auto each = tree.statements.rbegin(); each != tree.statements.rend(); ++each) {
    const auto is_gone = [&](std::size_t child) { return file.is_left_out(tree.statements[child].span); };
    const bool counts_alone =
        each->kind == Statement::Kind::loop &&
        (tree.word(each->span.first + 2) == "int" || tree.word(each->start.first) == "range");
    if ((counts_alone ||
         (each->kind == Statement::Kind::branch && !may_have_an_effect(tree, each->condition))) &&
        std::ranges::all_of(each->children, is_gone))
      file.leave_out(each->span);
  }
}

void leave_out_unread(ProgramReading& program) {
  Needs<std::size_t> needs;
  std::vector<std::vector<Store>> stores;
  for (const FileReading& file : program.files) add_reads(file, stores.emplace_back(stores_in(file)), needs);
  const auto& read = needs.closure();
  for (std::size_t i = 0; i < stores.size(); ++i) {
    for (const Store& store : stores[i]) {
      if (!read.contains(store.variable)) program.files[i].leave_out(store.span);
    }
    leave_out_husks(program.files[i]);
  }
}

}  // namespace

Names leave_out_dead_code(ProgramReading& program, const Names& asked_for) {
  for (FileReading& file : program.files) {
    leave_out_prototypes(file);
    leave_out_unreachable(file);
  }
  Names uncalled = leave_out_uncalled(program, asked_for);
  // A husk that goes in the first round may have been a variable's only reader.
  for (int round = 0; round < 2; ++round) leave_out_unread(program);
  return uncalled;
}

}  // namespace grader
