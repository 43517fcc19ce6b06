#include "repair/drafts.hpp"

#include <fmt/format.h>

#include <array>

#include "text/unicode.hpp"

namespace grader {

bool changes_the_flow(Tweak::Kind kind) {
  using enum Tweak::Kind;
  return has(std::array{surplus, missing, misplaced, repetition, branching, semicolon}, kind);
}

std::string as_written(std::string_view text) {
  std::string written(text);
  for (const auto& [raw, escape] :
       {std::pair{"\\", "\\\\"}, {"\n", "\\n"}, {"\t", "\\t"}, {"\r", "\\r"}, {"\"", "\\\""}})
    written = replace_all(written, raw, escape);
  return written;
}

Drafts::Drafts(std::string name, std::string_view text, const Language& language)
    : file(std::move(name)),
      dialect(language.dialect),
      tree(syntax_tree_of(text, language.syntax)),
      variables(tree) {}

bool Drafts::prints(const Statement& statement) const {
  return statement.is_leaf() &&
         tree.mentions(statement.span, {"cout", "printf", "printf_s", "puts", "putchar", "print", "println"});
}

bool Drafts::is_fixed(const Variable& variable) const {
  if (variable.is_lasting && has_braces()) return true;
  for (std::size_t at = variable.initial.first; at < variable.initial.end; ++at) {
    const Variable* used = variables.at(at);
    if (used != nullptr && (!used->is_constant || used->is_parameter)) return false;
  }
  return variable.is_constant;
}

std::vector<Site> Drafts::sites_of(const Statement& statement) const {
  using Form = Site::Form;
  if (statement.kind == Statement::Kind::simple || statement.kind == Statement::Kind::jump)
    return {{Form::statement, statement.span}};
  std::vector<Site> sites;
  const auto declared = has_braces() ? variables.declared_by(statement) : std::vector<const Variable*>{};
  const bool declares = !declared.empty();
  for (const Variable* each : declared) {
    if (each->is_plain() && !each->initial.empty() && !is_fixed(*each))
      sites.push_back({Form::value, each->initial});
  }
  for (const Span span : {declares ? Span{} : statement.start, statement.step}) {
    if (!span.empty() && tree.pieces(span, {",", ":"}).size() == 1) sites.push_back({Form::clause, span});
  }
  // Java takes such a loop for one that never ends, and such a test for a declaration.
  const bool must_stay = statement.condition.empty() ||
                         one_of(tree.text_of(statement.condition), {"true", "True", "1"}) ||
                         tree.mentions(statement.condition, {"instanceof"});
  if (!must_stay)
    sites.push_back(
        {statement.kind == Statement::Kind::choice ? Form::value : Form::condition, statement.condition});
  return sites;
}

std::optional<std::string> Drafts::indent_of(const Statement& statement) const {
  const Span span = statement.span;
  const bool is_alone =
      (span.first == 0 || tree.tokens.at(span.first - 1).line < tree.line_of(span)) &&
      (span.end == tree.tokens.size() || tree.tokens.at(span.end).line > tree.last_line_of(span));
  const std::size_t start = line_start(tree.text, tree.begin_of(span));
  const std::string_view indent = tree.text.substr(start, tree.begin_of(span) - start);
  return is_alone && trim(indent).empty() ? std::optional(std::string(indent)) : std::nullopt;
}

std::vector<const Statement*> Drafts::chain_from(const Statement& branch) const {
  std::vector<const Statement*> chain{&branch};
  while (chain.back()->children.size() == 2 && tree.child(*chain.back(), 1).kind == Statement::Kind::branch)
    chain.push_back(&tree.child(*chain.back(), 1));
  return chain;
}

const Statement* Drafts::sibling(const Statement& statement, std::ptrdiff_t distance) const {
  const Statement& parent = tree.statements[statement.parent.value_or(0)];
  const auto index =
      std::ranges::find(parent.children, static_cast<std::size_t>(&statement - tree.statements.data())) -
      parent.children.begin() + distance;
  return parent.kind == Statement::Kind::block && index >= 0 && index < std::ssize(parent.children)
             ? &tree.child(parent, static_cast<std::size_t>(index))
             : nullptr;
}

Patch Drafts::replacing(Span span, std::string text) const {
  return {tree.begin_of(span), tree.end_of(span) - tree.begin_of(span), std::move(text)};
}

Patch Drafts::before(std::size_t token, std::string text) const {
  return {tree.tokens.at(token).offset, 0, std::move(text)};
}

Patch Drafts::after(std::size_t token, std::string text) const {
  return {tree.tokens.at(token).end(), 0, std::move(text)};
}

Patch Drafts::removing(const Statement& statement) const {
  const Statement& parent = tree.statements[statement.parent.value_or(0)];
  if (parent.kind != Statement::Kind::block || (!has_braces() && parent.children.size() == 1))
    return replacing(statement.span, has_braces() ? "{}" : "pass");
  Patch patch = replacing(statement.span, "");
  const std::size_t indent = indent_of(statement).value_or("").size();
  return {patch.offset - indent, patch.size + indent, ""};
}

std::vector<Patch> Drafts::adding(Site::Form side, const Statement& neighbour,
                                  const std::string& code) const {
  const Span span = neighbour.span;
  const bool is_before = side == Site::Form::before;
  const bool is_in_a_block = tree.statements[neighbour.parent.value_or(0)].kind == Statement::Kind::block;
  if (const auto indent = indent_of(neighbour); indent && is_in_a_block) {
    const std::size_t end = line_end(tree.text, tree.end_of(span));
    if (!is_before && end == tree.text.size()) return {{end, 0, "\n" + *indent + code}};
    return {{is_before ? line_start(tree.text, tree.begin_of(span)) : end + 1, 0, *indent + code + "\n"}};
  }
  const std::string between = has_braces() ? " " : "; ";
  const bool needs_braces = has_braces() && !is_in_a_block;
  return {before(span.first, (needs_braces ? "{ " : "") + (is_before ? code + between : "")),
          after(span.end - 1, (is_before ? "" : between + code) + (needs_braces ? " }" : ""))};
}

std::string Drafts::printing(const std::string& value, Sort sort, bool ends_line) const {
  const std::string newline = ends_line ? "\\n" : "";
  if (!has_braces()) return fmt::format("print({}{})", value, ends_line ? "" : R"(, end="")");
  if (dialect == Dialect::java) return fmt::format("System.out.print{}({})", ends_line ? "ln" : "", value);
  if (dialect == Dialect::cpp && contains(tree.text, "<iostream>"))
    return fmt::format("{}cout{}{}", contains(tree.text, "std::cout") ? "std::" : "",
                       value.empty() ? "" : " << " + value, ends_line ? R"( << "\n")" : "");
  if (sort != Sort::text)
    return fmt::format(R"(printf("{}{}", {}))", sort == Sort::real ? "%.2f" : "%d", newline, value);
  return fmt::format(R"(printf("{}{}"))",
                     value.empty() ? "" : replace_all(value.substr(1, value.size() - 2), "%", "%%"), newline);
}

Tweak Drafts::tweak(Tweak::Kind kind, int rarity, Span subject, std::vector<Patch> patches) const {
  constexpr std::size_t longest_subject = 50;
  std::ranges::stable_sort(patches, {}, &Patch::offset);
  return {kind, place_of(subject.first), shorten(join(words_of(tree.text_of(subject)), " "), longest_subject),
          std::move(patches), rarity};
}

std::string Drafts::version_of(const Site& site, std::vector<Patch> patches) const {
  for (Patch& patch : patches) patch.offset -= tree.begin_of(site.span);
  return Tweak{.patches = std::move(patches)}.applied_to(tree.text_of(site.span));
}

void Drafts::rewrite(const Site& site, Tweak made) {
  std::string version = version_of(site, made.patches);
  if (version == tree.text_of(site.span)) return;
  const auto owner = std::find_if(tree.statements.rbegin(), tree.statements.rend(),
                                  [&](const Statement& each) { return each.span.holds(site.span.first); });
  const int line = tree.line_of(owner == tree.statements.rend() ? site.span : owner->span);
  proposals.push_back({std::move(made), {{site, std::move(version)}}, {line}});
}

void Drafts::rewrite_all(Tweak made) {
  Proposal proposal{std::move(made)};
  std::size_t placed = 0;
  const auto patches_in = [&](Span span) {
    std::vector<Patch> inside;
    for (const Patch& patch : proposal.tweak.patches) {
      if (patch.offset >= tree.begin_of(span) && patch.offset + patch.size <= tree.end_of(span))
        inside.push_back(patch);
    }
    return inside;
  };
  for (const Statement& statement : tree.statements) {
    if (!statement.parent || statement.span.empty() || patches_in(statement.span).empty()) continue;
    for (const Site& site : sites_of(statement)) {
      std::vector<Patch> inside = patches_in(site.span);
      if (inside.empty()) continue;
      placed += inside.size();
      proposal.versions.emplace_back(site, version_of(site, std::move(inside)));
      proposal.lines.push_back(tree.line_of(statement.span));
    }
  }
  if (placed == proposal.tweak.patches.size()) proposals.push_back(std::move(proposal));
}

void Drafts::insert(int rarity, Site::Form side, const Statement& neighbour, const std::string& code) {
  std::vector<Patch> patches = adding(side, neighbour, code);
  const bool is_on_the_next_line = side == Site::Form::after && patches.front().text.ends_with('\n');
  const int line =
      side == Site::Form::before ? tree.line_of(neighbour.span) : tree.last_line_of(neighbour.span);
  // The next line of a script may be blank, or the start of something else.
  const bool follows = is_on_the_next_line && has_braces() && neighbour.span.end < tree.tokens.size() &&
                       tree.tokens[neighbour.span.end].line == line + 1;
  // Its subject is what it comes after, unless it comes before its line.
  const char* where = follows || side == Site::Form::before     ? ""
                      : neighbour.is_leaf()                     ? "statement"
                      : neighbour.kind == Statement::Kind::loop ? "loop"
                                                                : "block";
  proposals.push_back(
      {{Tweak::Kind::missing, {file, line + (follows ? 1 : 0)}, where, std::move(patches), rarity},
       {{{side, neighbour.span}, code}},
       {tree.line_of(neighbour.span)}});
}

void Drafts::move(int rarity, const Statement& moved, Site::Form side, const Statement& neighbour) {
  std::string code = tree.text_of(moved.span);
  const auto from = indent_of(moved);
  const auto to = indent_of(neighbour);
  if (!from || !to) return;
  code = replace_all(code, "\n" + *from, "\n" + *to);
  std::vector<Patch> patches = adding(side, neighbour, code);
  patches.push_back(removing(moved));
  proposals.push_back({tweak(Tweak::Kind::misplaced, rarity, moved.span, std::move(patches)),
                       {{{Site::Form::statement, moved.span}, ""}, {{side, neighbour.span}, code}},
                       {tree.line_of(moved.span), tree.line_of(neighbour.span)}});
}

}  // namespace grader
