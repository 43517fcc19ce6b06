#include "similarity/reading.hpp"

#include <unordered_map>
#include <unordered_set>

namespace grader {
namespace {

// The names that reach across files.
struct ProgramNames {
  std::unordered_map<std::string_view, std::size_t> variables;
  std::unordered_map<std::string_view, const Token*> literals;
  std::unordered_set<std::string_view> own;
};

bool is_literal(const Token& token) {
  return token.kind == Token::Kind::number || token.kind == Token::Kind::string;
}

const Token* literal_held_by(const Variable& variable, const SyntaxTree& tree) {
  const bool is_simple = variable.is_constant && variable.initial.size() == 1;
  return is_simple && is_literal(tree.tokens[variable.initial.first]) ? &tree.tokens[variable.initial.first]
                                                                      : nullptr;
}

// A script's scopes cannot be told from its assignments alone.
bool is_known_by_name(const Variable& variable, const SyntaxTree& tree) {
  return variable.is_lasting || !tree.syntax.has_braces();
}

void collect_names(const FileReading& file, ProgramNames& names) {
  for (const Variable& each : file.variables.all()) {
    if (!is_known_by_name(each, file.tree)) continue;
    names.variables.try_emplace(each.name, names.variables.size());
    if (const Token* literal = literal_held_by(each, file.tree)) names.literals[each.name] = literal;
  }
  for (const Definition& function : file.tree.functions) names.own.insert(function.name);
  const Tokens& all = file.all_tokens;
  for (std::size_t at = 0; at + 1 < all.size(); ++at) {
    const bool defines = all[at].in_directive && all[at].text == "define";
    if (all[at + 1].kind != Token::Kind::word ||
        !(defines || one_of(all[at].text, {"class", "struct", "enum"})))
      continue;
    names.own.insert(all[at + 1].text);
    if (defines && at + 2 < all.size() && is_literal(all[at + 2]) &&
        (at + 3 == all.size() || all[at + 3].line > all[at].line || all[at + 3].kind == Token::Kind::comment))
      names.literals[all[at + 1].text] = &all[at + 2];
  }
}

// The file's own variables are numbered from `first_local`.
void resolve_names(FileReading& file, const ProgramNames& names, std::size_t first_local) {
  const SyntaxTree& tree = file.tree;
  for (std::size_t at = 0; at < tree.tokens.size(); ++at) {
    if (tree.tokens[at].kind != Token::Kind::word) continue;
    TokenUse& use = file.uses[at];
    const bool is_called = tree.word(at + 1) == "(";
    const Variable* local = is_called ? file.variables.called(tree.word(at), at) : file.variables.at(at);
    if (local != nullptr && !is_known_by_name(*local, tree) && (!is_called || local->token == at)) {
      use.kind = TokenUse::Kind::variable;
      use.variable = first_local + static_cast<std::size_t>(local - file.variables.all().data());
      use.literal = literal_held_by(*local, tree);
      continue;
    }
    if (const auto found = names.variables.find(tree.word(at));
        found != names.variables.end() && !is_called) {
      use.kind = TokenUse::Kind::variable;
      use.variable = found->second;
    } else if (names.own.contains(tree.word(at))) {
      use.kind = TokenUse::Kind::own_name;
    }
    if (const auto found = names.literals.find(tree.word(at)); found != names.literals.end())
      use.literal = found->second;
  }
}

}  // namespace

FileReading::FileReading(std::string_view text, const Syntax& syntax, int lines_above)
    : lines_before(lines_above),
      all_tokens(tokenize(text, syntax)),
      tree(syntax_tree_of(text, syntax)),
      variables(tree),
      uses(tree.tokens.size()) {
  for (const Definition& function : tree.functions) {
    auto token = std::ranges::lower_bound(tree.tokens, function.start, {}, &Token::offset);
    for (; token != tree.tokens.end() && token->offset < function.end; ++token)
      uses[static_cast<std::size_t>(token - tree.tokens.begin())].function = &function;
  }
}

void FileReading::leave_out(Span span) {
  for (std::size_t at = span.first; at < std::min(span.end, uses.size()); ++at) uses[at].is_left_out = true;
}

bool FileReading::is_left_out(Span span) const {
  for (std::size_t at = span.first; at < std::min(span.end, uses.size()); ++at) {
    if (!uses[at].is_left_out && !one_of(tree.word(at), {"{", "}", ";"})) return false;
  }
  return true;
}

ProgramReading::ProgramReading(const Listing& listing) {
  std::string_view rest = listing.text;
  int lines_before = 0;
  for (const auto& [name, lines] : listing.files) {
    std::size_t size = 0;
    for (int line = 0; line < lines && size < rest.size(); ++line)
      size = std::min(rest.find('\n', size), rest.size() - 1) + 1;
    if (!has(listing.unused, name)) files.emplace_back(rest.substr(0, size), listing.syntax, lines_before);
    rest.remove_prefix(size);
    lines_before += lines;
  }
  if (listing.files.empty()) files.emplace_back(rest, listing.syntax, 0);

  ProgramNames names;
  for (const FileReading& file : files) collect_names(file, names);
  variable_count = names.variables.size();
  for (FileReading& file : files) {
    resolve_names(file, names, variable_count);
    variable_count += file.variables.all().size();
  }
}

}  // namespace grader
