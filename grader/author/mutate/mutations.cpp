// What mends a beginner's mistake in a wrong program makes one in a right program. So the mutants are the
// smallest and likeliest of the repairs.

#include "mutate/mutations.hpp"

#include <fmt/format.h>

#include <array>

#include "repair/proposals.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

using Kind = Tweak::Kind;

// A repair takes its text from the expected output, so no proposer invents any.
void spoil_text(Drafts& drafts, const Site& site) {
  for (std::size_t at = site.span.first; at < site.span.end; ++at) {
    std::string text(drafts.tree.word(at));
    if (drafts.tree.tokens[at].kind != Token::Kind::string || text.size() < 3 || text[1] == text[0] ||
        text.starts_with("'\\"))
      continue;
    text.replace(1, text.size() == 3 ? 1 : 0, text[1] == 'x' ? "z" : "x");
    drafts.rewrite(site, drafts.tweak(Kind::text, 1, {at, at + 1}, {drafts.replacing({at, at + 1}, text)}));
  }
}

void propose_everywhere(Drafts& drafts) {
  std::vector<char> is_done(drafts.tree.tokens.size());
  const auto pass_over = [&](Span span) {
    for (std::size_t at = span.first; at < std::min(span.end, is_done.size()); ++at) is_done[at] = 1;
  };
  const auto propose = [&](const Statement& statement, const Site& site) {
    propose_operators(drafts, site);
    propose_operands(drafts, statement, site, {});
    spoil_text(drafts, site);
    pass_over(site.span);
  };
  for (const Statement& statement : drafts.tree.statements) {
    if (!statement.parent) continue;
    for (const Site& site : drafts.sites_of(statement)) propose(statement, site);
    propose_rearrangements(drafts, statement);
    // Another label seldom compiles, and any case catches `while (false)`.
    pass_over(statement.kind == Statement::Kind::label ? statement.span : statement.condition);
  }
  // Constants and tables lie between the sites.
  for (Span gap; gap.end < is_done.size(); gap.first = ++gap.end) {
    while (gap.end < is_done.size() && is_done[gap.end] == 0) ++gap.end;
    if (!gap.empty()) propose({.span = gap}, {Site::Form::value, gap});
  }
}

bool drops_a_statement(const Proposal& proposal) {
  return proposal.tweak.kind == Kind::surplus && proposal.versions.front().second.empty();
}

// One operator or literal for another, or a statement less.
bool is_small(const Proposal& proposal, std::string_view from) {
  const Tweak& tweak = proposal.tweak;
  if (tweak.patches.size() != 1 || from.empty()) return false;
  const bool is_quoted = from.front() == '"' || from.front() == '\'';
  if (drops_a_statement(proposal)) return !is_quoted && from != "pass";
  if (is_quoted) return tweak.kind == Kind::text;
  // These are mostly parts of declarations, and an `if` that became a loop mostly does the same.
  if (one_of(from, {"=", "&", "if"})) return false;
  const auto is_one_word = [](std::string_view text) { return text.find_first_of(" ()") == text.npos; };
  using enum Tweak::Kind;
  return has(std::array{comparison, condition, arithmetic, assignment, number, repetition}, tweak.kind) &&
         is_one_word(from) && is_one_word(tweak.patches.front().text) &&
         (from.size() == 1 || !tweak.patches.front().text.empty() || from == "not");
}

bool is_in_main(const SyntaxTree& tree, std::size_t offset) {
  const auto is_main = [&](const Definition& each) {
    return each.is_main() && each.start <= offset && offset < each.end;
  };
  const auto is_its_guard = [&](const Statement& each) {
    return tree.mentions(each.condition, {"__name__"}) && tree.begin_of(each.span) <= offset &&
           offset < tree.end_of(each.span);
  };
  return std::ranges::any_of(tree.functions, is_main) || std::ranges::any_of(tree.statements, is_its_guard);
}

std::pair<int, int> body_around(const SyntaxTree& tree, int line) {
  for (const Definition& each : tree.functions) {
    if (!each.is_function_with_body() || !each.holds(line)) continue;
    const int first = line_number(tree.text, each.body.value_or(0)) + 1;
    if (line >= first) return {first, each.last_line};
  }
  return {};
}

void add_mutations(Drafts& drafts, bool with_main, std::vector<Mutation>& mutations) {
  const std::string_view text = drafts.tree.text;
  const auto patch = [](const Proposal& each) -> const Patch& { return each.tweak.patches.front(); };
  const auto from = [&](const Proposal& each) {
    return trim(text.substr(patch(each).offset, patch(each).size));
  };
  const auto offset = [&](const Proposal& each) { return text.find(from(each), patch(each).offset); };
  propose_everywhere(drafts);
  std::erase_if(drafts.proposals, [&](const Proposal& each) {
    return !is_small(each, from(each)) || (!with_main && is_in_main(drafts.tree, offset(each)));
  });
  // In place of `==`, any case catches `<` or `>`, and `<=` is too often the same program, as in `n == 0`.
  std::ranges::stable_sort(drafts.proposals, {}, [&](const Proposal& each) {
    return std::tuple(offset(each), from(each).size(), each.tweak.rarity, patch(each).text != ">=");
  });
  std::map<std::pair<std::size_t, std::size_t>, int> taken;
  for (const Proposal& each : drafts.proposals) {
    // A boundary has two sides.
    const bool is_a_boundary =
        each.tweak.kind == Kind::comparison || (each.tweak.kind == Kind::number && each.tweak.rarity <= 2);
    const std::size_t at = offset(each);
    if (++taken[{at, from(each).size()}] > (is_a_boundary ? 2 : 1)) continue;
    const std::string shown = visible(shorten(join(words_of(from(each)), " "), 60));
    const int line = line_number(text, at);
    mutations.push_back({each,
                         {drafts.file, line},
                         at - line_start(text, at) + 1,
                         patch(each).text.empty() || drops_a_statement(each)
                             ? fmt::format("dropped `{}`", shown)
                             : fmt::format("`{}` became `{}`", shown, visible(shorten(patch(each).text, 60))),
                         body_around(drafts.tree, line)});
  }
}

}  // namespace

std::vector<Mutation> mutations_of(const Submission& reference, bool with_main) {
  std::vector<Mutation> mutations;
  for (const auto& [name, file] : reference.files) {
    if (!file.is_students()) continue;
    Drafts drafts(name, file.text, reference.language);
    drafts.is_bold = true;
    add_mutations(drafts, with_main, mutations);
  }
  return mutations;
}

}  // namespace grader
