#include "sketch/variables.hpp"

namespace grader {
namespace {

Sort sort_named(const Tokens& words, Span type) {
  Sort sort = Sort::other;
  for (std::size_t at = type.first; at < type.end; ++at) {
    const std::string_view word = words[at].text;
    if (one_of(word, {"double", "float"})) return Sort::real;
    if (one_of(word, {"bool", "boolean"})) sort = Sort::truth;
    if (one_of(word, {"int", "long", "short", "unsigned", "size_t", "int64_t", "int32_t"}))
      sort = Sort::whole;
    if (word == "char") sort = Sort::letter;
    if (one_of(word, {"string", "String"})) sort = Sort::text;
  }
  return sort;
}

Sort sort_returned_by(std::string_view name, const SyntaxTree& tree) {
  if (const auto own = std::ranges::find(tree.functions, name, &Definition::name);
      own != tree.functions.end()) {
    const std::string type = own->head.substr(0, own->head.find(own->name + "("));
    const Tokens words = tokenize(type);
    return type.find_first_of("*<[") == std::string::npos ? sort_named(words, {0, words.size()})
                                                          : Sort::other;
  }
  if (one_of(name, {"rand", "size", "length", "strlen", "nextInt", "parseInt"})) return Sort::whole;
  return one_of(name, {"sqrt", "pow", "fabs", "abs", "floor", "ceil", "max", "min", "nextDouble"})
             ? Sort::real
             : Sort::other;
}

bool is_keyword(std::string_view word) {
  return one_of(word, {"return", "if", "elif", "else", "while", "for", "in", "is", "not", "and", "or", "new",
                       "case", "do", "throw", "lambda"});
}

std::size_t opening(const SyntaxTree& tree, std::size_t close, std::size_t limit) {
  int depth = 0;
  for (std::size_t at = close + 1; at-- > limit;) {
    depth += one_of(tree.word(at), {")", "]"}) ? 1 : one_of(tree.word(at), {"(", "["}) ? -1 : 0;
    if (depth == 0) return at;
  }
  return limit;
}

bool is_atom(const Token& token) { return token.kind != Token::Kind::mark && !is_keyword(token.text); }

}  // namespace

Variables::Variables(const SyntaxTree& tree) : tree_(tree) {
  if (tree.syntax.has_braces()) add_outer();
  for (std::size_t i = 0; i < tree.statements.size(); ++i) {
    const Statement& each = tree.statements[i];
    const bool is_a_body =
        each.function && (!each.parent || tree.statements[*each.parent].function != each.function);
    if (is_a_body) add_parameters(each);
    if (each.kind == Statement::Kind::declaration && each.parent)
      add_declared(each.span, {each.span.first, tree.statements[*each.parent].span.end}, i);
    if (!each.start.empty()) add_declared({each.start.first, each.start.end + 1}, each.span, i);
  }
  if (!tree.syntax.has_braces()) add_assigned();
}

void Variables::add(const Variable& variable) {
  by_name_.emplace(variable.name, all_.size());
  if (variable.statement) by_statement_.emplace(&tree_.statements[*variable.statement], all_.size());
  all_.push_back(variable);
}

std::vector<const Variable*> Variables::declared_by(const Statement& statement) const {
  std::vector<const Variable*> found;
  for (auto [each, end] = by_statement_.equal_range(&statement); each != end; ++each)
    found.push_back(&all_[each->second]);
  return found;
}

void Variables::learn_from(const Variables& other) {
  for (const Variable& each : other.all_) {
    if (each.is_lasting && !each.has_items) elsewhere_.emplace(each.name, each.sort);
  }
}

void Variables::add_declared(Span declaration, Span scope, std::optional<std::size_t> statement) {
  const auto first = first_declared(tree_, declaration);
  if (!first) return;
  Span type{declaration.first, *first};
  while (one_of(tree_.word(type.end - 1), {"*", "&"})) --type.end;
  const bool is_lasting = !statement || tree_.mentions(type, {"static", "extern"});
  for (const Span piece : tree_.pieces({type.end, declaration.end - 1}, {","})) {
    std::size_t name = piece.first;
    while (name < piece.end && tree_.tokens.at(name).kind != Token::Kind::word) ++name;
    const std::string_view next = tree_.word(name + 1);
    if (name >= piece.end || (next == "(" && !statement)) continue;
    const bool has_items =
        tree_.word(piece.first) == "*" || next == "[" || tree_.mentions(type, {"[", "vector", "array"});
    const auto depth = std::count_if(&tree_.tokens[type.first], &tree_.tokens[type.end],
                                     [](const Token& token) { return token.text == "<"; });
    const bool is_opaque = depth > (tree_.mentions(type, {"vector", "array"}) ? 1 : 0);
    add({.name = tree_.word(name),
         .sort = is_opaque ? Sort::other : sort_named(tree_.tokens, type),
         .has_items = has_items,
         .is_constant = tree_.mentions(type, {"const", "constexpr", "final"}),
         .is_lasting = is_lasting,
         .token = name,
         .type = type,
         .initial = next == "=" && tree_.word(name + 2) != "{" ? Span{name + 2, piece.end} : Span{},
         .starts_unset = !is_lasting && name + 1 == piece.end && next != ":",
         .scope = {statement ? piece.end : scope.first, scope.end},
         .statement = statement});
  }
}

void Variables::add_parameters(const Statement& body) {
  const Definition& function = tree_.functions[body.function.value_or(0)];
  for (const Parameter& each : function.parameters) {
    std::size_t token = body.span.first;
    while (token > 0 && tree_.word(token) != each.name) --token;
    if (each.name.empty() || tree_.word(token) != each.name) continue;
    const Tokens type = tokenize(each.type);
    const bool is_opaque = contains(each.type, "<") && !contains(each.type, "vector");
    add({.name = tree_.word(token),
         .sort = !tree_.syntax.has_braces() ? Sort::any
                 : is_opaque                ? Sort::other
                                            : sort_named(type, {0, type.size()}),
         .has_items = each.type.find_first_of("*[<.") != std::string::npos || tree_.word(token + 1) == "[",
         .is_constant = contains(each.type, "const") || contains(each.type, "final"),
         .is_parameter = true,
         .token = token,
         .scope = body.span});
  }
}

// Globals, and the members of classes.
void Variables::add_outer() {
  const Tokens& tokens = tree_.tokens;
  std::size_t start = 0;
  auto function = tree_.functions.begin();
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    while (function != tree_.functions.end() && function->end <= tokens.at(at).offset) ++function;
    const bool is_in_function = function != tree_.functions.end() && function->start <= tokens.at(at).offset;
    const std::string_view word = tokens.at(at).text;
    if (word == "{" && at > 0 && tree_.word(at - 1) == "=")
      at = closing(tokens, at);
    else if (word == ";" && !is_in_function)
      add_declared({start, at + 1}, {0, tokens.size()}, std::nullopt);
    if (is_in_function || (one_of(word, {";", "{", "}", ":"}) && tree_.word(at) == word)) start = at + 1;
  }
}

void Variables::add_assigned() {
  std::vector<std::pair<const Statement*, std::size_t>> targets;
  for (const Statement& each : tree_.statements) {
    const std::size_t first = each.span.first + (tree_.keyword(each) == "for" ? 1 : 0);
    std::size_t last = first;
    while (last + 2 < each.span.end && tree_.word(last + 1) == ",") last += 2;
    if (!one_of(tree_.word(last + 1), {"=", "in"}) ||
        (each.kind != Statement::Kind::simple && tree_.keyword(each) != "for"))
      continue;
    for (std::size_t name = first; name <= last; name += 2) {
      if (tree_.tokens.at(name).kind == Token::Kind::word) targets.emplace_back(&each, name);
    }
  }
  for (const auto& [statement, name] : targets) {
    const Statement& each = *statement;
    const Statement* top = &each;
    while (top->parent && tree_.statements[*top->parent].function == each.function)
      top = &tree_.statements[*top->parent];
    if (const Variable* known = called(tree_.word(name), name);
        known != nullptr && known->scope.first >= top->span.first)
      continue;
    const bool is_alone = name == each.span.first && tree_.word(name + 1) == "=";
    const Span initial = is_alone ? Span{name + 2, each.span.end} : Span{};
    const std::string_view value = initial.empty() ? "" : tree_.word(initial.first);
    add({.name = tree_.word(name),
         .sort = one_of(value, {"True", "False"}) ? Sort::truth : Sort::any,
         .has_items = one_of(value, {"[", "{"}),
         .is_lasting = !each.function,
         .token = name,
         .initial = initial,
         .scope = top->span,
         .statement = static_cast<std::size_t>(&each - tree_.statements.data())});
  }
}

const Variable* Variables::called(std::string_view name, std::size_t token) const {
  const Variable* innermost = nullptr;
  for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry) {
    const Variable& each = all_[entry->second];
    if ((each.scope.holds(token) || each.token == token) &&
        (innermost == nullptr || each.scope.first >= innermost->scope.first))
      innermost = &each;
  }
  return innermost;
}

const Variable* Variables::at(std::size_t token) const {
  const bool is_member = token > 0 && one_of(tree_.word(token - 1), {".", "->", "::"});
  return is_member || tree_.tokens.at(token).kind != Token::Kind::word || tree_.word(token + 1) == "("
             ? nullptr
             : called(tree_.word(token), token);
}

std::vector<const Variable*> Variables::usable_in(const Statement& statement) const {
  std::vector<const Variable*> found;
  constexpr std::size_t most = 30;
  const auto consider = [&](std::size_t token) {
    const Variable* each = found.size() < most ? at(token) : nullptr;
    if (each != nullptr && each->is_plain() && each == called(each->name, statement.span.first) &&
        !statement.span.holds(each->token) && !has(found, each))
      found.push_back(each);
  };
  // A member of a class may be out of reach, unless this function names it already.
  const Statement* top = &statement;
  while (top->parent && tree_.statements[*top->parent].function == statement.function)
    top = &tree_.statements[*top->parent];
  for (std::size_t token = statement.is_leaf() ? statement.span.end : statement.span.first;
       token-- > top->span.first;)
    consider(token);
  for (const Variable& each : all_) {
    if (each.is_parameter && each.is_plain() && &each == called(each.name, statement.span.first) &&
        !has(found, &each))
      found.push_back(&each);
  }
  for (std::size_t token = statement.span.first; token < top->span.end; ++token) consider(token);
  return found;
}

bool Variables::is_written(std::size_t token) const {
  const std::string_view before = token > 0 ? tree_.word(token - 1) : "";
  const std::size_t end = operand_from(tree_, token, tree_.tokens.size()).end;
  return one_of(tree_.word(end), {"=", "+=", "-=", "*=", "/=", "%=", "++", "--"}) ||
         one_of(before, {"++", "--", ">>"}) || (before == "&" && one_of(tree_.word(token - 2), {",", "("}));
}

Sort Variables::sort_of(Span operand) const {
  if (operand.empty()) return Sort::other;
  const Token& first = tree_.tokens.at(operand.first);
  if (first.kind == Token::Kind::number) return contains(first.text, ".") ? Sort::real : Sort::whole;
  if (first.kind == Token::Kind::string)
    return first.text[0] == '\'' && tree_.syntax.has_braces() ? Sort::letter : Sort::text;
  if (one_of(first.text, {"true", "false", "True", "False"})) return Sort::truth;
  if (!tree_.syntax.has_braces()) return Sort::any;
  if (first.text == "(") {
    const Span inside{operand.first + 1, operand.end - 1};
    if (tree_.pieces(inside, {"<", ">", "<=", ">=", "==", "!=", "&&", "||", "<<", ">>"}).size() > 1)
      return Sort::other;
    return sort_of(operand_from(tree_, inside.first, inside.end));
  }
  const std::string_view last = tree_.word(operand.end - 1);
  if (last == ")")
    return sort_returned_by(tree_.word(opening(tree_, operand.end - 1, operand.first) - 1), tree_);
  if (last == "length") return Sort::whole;
  const Variable* variable = called(last == "]" ? first.text : last, operand.first);
  if (variable == nullptr && elsewhere_.contains(last)) return elsewhere_.at(last);
  if (variable == nullptr) {
    const bool is_a_macro = operand.size() == 1 && first.text != "NULL" && first.text != "EOF" &&
                            contains(tree_.text, "#define " + std::string(first.text) + " ");
    return is_a_macro ? Sort::whole : Sort::other;
  }
  return variable->has_items == (last == "]") ? variable->sort : Sort::other;
}

Span operand_from(const SyntaxTree& tree, std::size_t first, std::size_t limit) {
  if (first >= limit || (!is_atom(tree.tokens.at(first)) && tree.word(first) != "(")) return {first, first};
  std::size_t at = tree.word(first) == "(" ? first : first + 1;
  while (at < limit) {
    if (one_of(tree.word(at), {"(", "["})) {
      at = closing(tree.tokens, at) + 1;
    } else if (one_of(tree.word(at), {".", "->", "::"})) {
      at += 2;
    } else {
      break;
    }
  }
  return {first, std::min(at, limit)};
}

Span operand_before(const SyntaxTree& tree, std::size_t end, std::size_t limit) {
  std::size_t at = end;
  while (at > limit) {
    if (one_of(tree.word(at - 1), {")", "]"})) {
      at = opening(tree, at - 1, limit);
    } else if (is_atom(tree.tokens.at(at - 1))) {
      if (--at <= limit || !one_of(tree.word(at - 1), {".", "->", "::"})) break;
      --at;
    } else {
      break;
    }
  }
  return {at, end};
}

}  // namespace grader
