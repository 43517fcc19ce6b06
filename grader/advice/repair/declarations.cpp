// Tweaks to what variables and constants start as, and declarations that look wrong.

#include <fmt/format.h>

#include "repair/proposals.hpp"

namespace grader {
namespace {

// A constant cannot change as the program runs, so each use of it is changed instead.
void propose_constant(Drafts& drafts, std::string_view name, Tweak tweak) {
  constexpr std::size_t most_uses = 40;
  constexpr std::size_t most_proposals = 1000;
  if (drafts.proposals.size() > most_proposals) return;
  Proposal proposal{std::move(tweak)};
  for (const Statement& statement : drafts.tree.statements) {
    if (!drafts.tree.mentions(statement.span, {name})) continue;
    for (const Site& site : drafts.sites_of(statement)) {
      std::vector<Patch> patches;
      for (std::size_t at = site.span.first; at < site.span.end; ++at) {
        if (drafts.tree.word(at) == name)
          patches.push_back(drafts.replacing({at, at + 1}, proposal.tweak.patches.front().text));
      }
      if (patches.empty()) continue;
      proposal.versions.emplace_back(site, drafts.version_of(site, std::move(patches)));
      proposal.lines.push_back(drafts.tree.line_of(site.span));
    }
  }
  if (!proposal.versions.empty() && proposal.versions.size() <= most_uses)
    drafts.proposals.push_back(std::move(proposal));
}

void propose_macros(Drafts& drafts, const Lead& lead) {
  const Tokens code = code_of(tokenize(drafts.tree.text, drafts.tree.syntax));
  for (std::size_t at = 1; at + 2 < code.size(); ++at) {
    const Token& value = code[at + 2];
    if (code[at].text != "define" || !value.in_directive || value.kind != Token::Kind::number ||
        value.line != code[at].line)
      continue;
    for (const auto& [text, rarity] : numbers_for(value.text, lead))
      propose_constant(drafts, code[at + 1].text,
                       {Tweak::Kind::number,
                        {drafts.file, value.line},
                        std::string(value.text),
                        {{value.offset, value.text.size(), text}},
                        rarity});
  }
}

// A global is set again as the main program starts.
void propose_global(Drafts& drafts, const Variable& variable, Tweak tweak, const std::string& value) {
  const SyntaxTree& tree = drafts.tree;
  for (const Statement& body : tree.statements) {
    if (body.parent || body.children.empty() || !tree.functions[body.function.value_or(0)].is_main())
      continue;
    const Span first = tree.statements[body.children.front()].span;
    drafts.proposals.push_back(
        {std::move(tweak),
         {{{Site::Form::before, first}, fmt::format("{} = {};", variable.name, value)}},
         {tree.line_of(first)}});
    return;
  }
}

void propose_fixed_value(Drafts& drafts, const Variable& variable, const Lead& lead) {
  for (const auto& [text, rarity] : numbers_for(drafts.tree.word(variable.initial.first), lead)) {
    Tweak tweak = drafts.tweak(Tweak::Kind::first_value, rarity, {variable.token, variable.token + 1},
                               {drafts.replacing(variable.initial, text)});
    if (variable.is_constant) {
      propose_constant(drafts, variable.name, std::move(tweak));
    } else if (!variable.statement) {
      propose_global(drafts, variable, std::move(tweak), text);
    }
  }
}

void propose_a_value(Drafts& drafts, const Variable& variable, const Statement& declaration) {
  const bool is_truth = variable.sort == Sort::truth && !contains(drafts.tree.text, "_Bool");
  for (const std::string value : {is_truth ? "false" : "0", is_truth ? "true" : "1"}) {
    Proposal proposal{drafts.tweak(Tweak::Kind::no_first_value, 1, {variable.token, variable.token + 1},
                                   {drafts.after(variable.token, " = " + value)})};
    proposal.versions = {
        {{Site::Form::after, declaration.span}, fmt::format("{} = {};", variable.name, value)}};
    proposal.lines = {drafts.tree.line_of(declaration.span)};
    drafts.proposals.push_back(std::move(proposal));
  }
}

bool is_ever_written(const Drafts& drafts, const Variable& variable) {
  for (std::size_t at = variable.scope.first; at < variable.scope.end; ++at) {
    if (drafts.variables.at(at) == &variable && drafts.variables.is_written(at)) return true;
  }
  return false;
}

// Whether a number with a fraction is put into it, or read into it while the output has fractions.
bool loses_a_fraction(const Drafts& drafts, const Variable& variable) {
  const SyntaxTree& tree = drafts.tree;
  for (std::size_t at = variable.token; at < variable.scope.end; ++at) {
    if (drafts.variables.at(at) != &variable || !drafts.variables.is_written(at) ||
        !contains(tree.word(at + 1), "="))
      continue;
    for (std::size_t source = at + 2; source < variable.scope.end && !one_of(tree.word(source), {";", ","});
         ++source) {
      if (drafts.variables.sort_of({source, source + 1}) == Sort::real) return true;
    }
  }
  return false;
}

bool is_read_in(const Drafts& drafts, const Variable& variable) {
  const SyntaxTree& tree = drafts.tree;
  for (std::size_t at = variable.scope.first; at < variable.scope.end; ++at) {
    if (drafts.variables.at(at) == &variable && one_of(tree.word(at - 1), {"&", ">>"})) return true;
  }
  return false;
}

// A variable that starts afresh in each round of a loop, where it may be meant to carry on.
std::optional<Tweak> hoisting(const Drafts& drafts, const Variable& variable) {
  const SyntaxTree& tree = drafts.tree;
  const Statement* declaration = variable.statement ? &tree.statements[*variable.statement] : nullptr;
  const Statement* loop = declaration == nullptr ? nullptr : tree.around(*declaration, Statement::Kind::loop);
  if (loop == nullptr || declaration->kind != Statement::Kind::declaration || variable.initial.size() != 1 ||
      !is_ever_written(drafts, variable))
    return std::nullopt;
  std::vector<Patch> patches = drafts.adding(Site::Form::before, *loop, tree.text_of(declaration->span));
  patches.push_back(drafts.removing(*declaration));
  return drafts.tweak(Tweak::Kind::misplaced, 5, {variable.token, variable.token + 1}, std::move(patches));
}

// A local array with no values, one of whose items is added to.
std::optional<Tweak> zeroing(const Drafts& drafts, const Variable& array) {
  const SyntaxTree& tree = drafts.tree;
  if (array.is_lasting || array.is_parameter || !is_numeric(array.sort) ||
      tree.word(array.token + 1) != "[" || drafts.dialect == Dialect::java)
    return std::nullopt;
  const std::size_t end = operand_from(tree, array.token, tree.tokens.size()).end;
  for (std::size_t at = array.scope.first; one_of(tree.word(end), {";", ","}) && at < array.scope.end; ++at) {
    if (drafts.variables.at(at) == &array &&
        one_of(tree.word(operand_from(tree, at, array.scope.end).end), {"++", "+=", "--", "-="}))
      return drafts.tweak(Tweak::Kind::no_first_value, 3, {array.token, array.token + 1},
                          {drafts.after(end - 1, " = {0}")});
  }
  return std::nullopt;
}

void add_doubts(const Drafts& drafts, const Variable& variable, const Fractions& fractions,
                std::vector<Tweak>& doubts) {
  using Kind = Tweak::Kind;
  const SyntaxTree& tree = drafts.tree;
  const Span name{variable.token, variable.token + 1};
  if (variable.is_parameter) {
    const auto function = std::ranges::find_if(tree.functions, [&](const Definition& each) {
      return each.body == tree.tokens.at(variable.scope.first).offset;
    });
    if (function != tree.functions.end() && function->head.starts_with("void ") &&
        drafts.dialect == Dialect::cpp && tree.word(variable.token - 1) != "&" &&
        is_ever_written(drafts, variable)) {
      Tweak doubt = drafts.tweak(Kind::copied_parameter, 4, name, {drafts.before(variable.token, "&")});
      // A function that lacks one most often lacks them all.
      if (!doubts.empty() && doubts.back().kind == doubt.kind && doubts.back().place == doubt.place) {
        append(doubts.back().patches, doubt.patches);
      } else {
        doubts.push_back(std::move(doubt));
      }
    }
    return;
  }
  const Variable* outer = variable.statement && variable.type.first > 0
                              ? drafts.variables.called(variable.name, variable.type.first - 1)
                              : nullptr;
  if (outer != nullptr && outer != &variable && variable.type.end == variable.token &&
      !variable.initial.empty() && tree.statements[*variable.statement].kind == Statement::Kind::declaration)
    doubts.push_back(drafts.tweak(
        Kind::declared_again, 2, name,
        {{tree.begin_of(variable.type), tree.begin_of(name) - tree.begin_of(variable.type), ""}}));
  if (const auto hoisted = hoisting(drafts, variable)) doubts.push_back(*hoisted);
  if (variable.sort != Sort::whole || !fractions.are_expected) return;
  const bool loses = loses_a_fraction(drafts, variable);
  if (loses || (fractions.are_typed && is_read_in(drafts, variable) &&
                std::ranges::none_of(drafts.variables.all(), [&](const Variable& each) {
                  return each.sort == Sort::real && is_read_in(drafts, each);
                })))
    doubts.push_back(drafts.tweak(Kind::type, 2, name, {drafts.replacing(variable.type, "double")}));
}

}  // namespace

void propose_first_values(Drafts& drafts, const Lead& lead) {
  if (!drafts.has_braces()) return;
  propose_macros(drafts, lead);
  for (const Variable& each : drafts.variables.all()) {
    if (!each.is_plain()) continue;
    if (each.initial.size() == 1 && drafts.is_fixed(each)) propose_fixed_value(drafts, each, lead);
    const Statement* declaration = each.statement ? &drafts.tree.statements[*each.statement] : nullptr;
    if (each.starts_unset && !each.is_constant && declaration != nullptr &&
        declaration->kind == Statement::Kind::declaration)
      propose_a_value(drafts, each, *declaration);
  }
}

std::vector<Tweak> doubtful_declarations(const Submission& submission, const Fractions& fractions) {
  std::vector<Tweak> doubts;
  for (const auto& [name, file] : submission.files) {
    if (!can_be_tweaked(file) || !submission.language.syntax.has_braces()) continue;
    const Drafts drafts(name, file.text, submission.language);
    for (const Variable& each : drafts.variables.all()) {
      if (each.is_plain()) add_doubts(drafts, each, fractions, doubts);
      if (const auto zeroed = zeroing(drafts, each)) doubts.push_back(*zeroed);
    }
  }
  std::ranges::stable_sort(doubts, {}, &Tweak::rarity);
  return doubts;
}

}  // namespace grader
