#include "explain/lineup.hpp"

#include <cmath>
#include <span>

#include "explain/leads.hpp"
#include "explain/lines_run.hpp"
#include "explain/stubs.hpp"
#include "explain/warnings.hpp"
#include "explain/worked_out.hpp"
#include "model/value.hpp"
#include "repair/drafts.hpp"

namespace grader {
namespace {

double weight_of(Pointer::Role role, const Mistake& mistake, const Inquiry& inquiry) {
  using enum Pointer::Role;
  const bool is_in_the_text = is_textual(mistake) || mistake.fault.kind == Fault::Kind::order;
  // No branch of the program should print such a thing.
  const auto* difference = std::get_if<Difference>(&mistake.fault.what);
  const Cause cause = mistake.fault.cause;
  const bool is_never_due = difference != nullptr &&
                            (cause == Cause::whitespace ||
                             (cause == Cause::other && !is_due_somewhere(difference->got, mistake, inquiry)));
  switch (role) {
    case printed:
      return is_in_the_text ? 0.8 : is_never_due ? 0.4 : cause == Cause::extra_output ? 0.38 : 0.3;
    case last_printed: return is_in_the_text ? 0.8 : 0.15;
    case also_printed: return mistake.is_worked_out ? 0.25 : 0.75;
    case called: return is_in_the_text ? 0.7 : 0.2;
    case Pointer::Role::read: return 0.78;
    case seeded: return 0.7;
    case goes_wrong: return 0;
    case does_not_compile: return 0.9;
    case drawn:
    case stuck_in_loop:
    case crashed: return 0.5;
    case defined: return mistake.fault.kind == Fault::Kind::build ? 0.9 : 0.25;
    default: return 0.35;
  }
}

// The line did what is wrong, as opposed to coming just before or after it.
bool is_a_fact(Pointer::Role role, const Mistake& mistake) {
  using enum Pointer::Role;
  switch (role) {
    case printed:
    case also_printed: return is_textual(mistake) && is_slip(mistake.fault.cause);
    case Pointer::Role::read:
    case seeded:
    case does_not_compile: return true;
    case defined: return mistake.fault.kind == Fault::Kind::build;
    default: return false;
  }
}

bool is_repeated(const Tweak& tweak, const Submission& submission) {
  const Patch& first = tweak.patches.front();
  const Patch& last = tweak.patches.back();
  const bool is_alike = tweak.kind == Tweak::Kind::comparison || first.text == last.text;
  return is_alike && line_end(submission.text_of(tweak.place.file), first.offset) < last.offset;
}

// The lines of the tests of an `if` with no `else`, if it ran once in these steps and took no branch.
std::vector<int> tests_all_failed(const Drafts& code, const Statement& branch, std::span<const Step> steps) {
  const SyntaxTree& tree = code.tree;
  std::vector<int> tests;
  for (const Statement* each : code.chain_from(branch)) {
    const bool does_nothing =
        each->children.empty() || (!tree.child(*each, 0).is_leaf() && tree.child(*each, 0).children.empty());
    if (does_nothing || has(tests, tree.line_of(each->span))) return {};
    tests.push_back(tree.line_of(each->span));
  }
  std::vector<int> ran;
  for (const Step& step : steps) {
    if (step.variable.empty() && step.place.file == code.file && step.place.line >= tests.front() &&
        step.place.line <= tree.last_line_of(branch.span))
      ran.push_back(step.place.line);
  }
  return ran == tests && code.chain_from(branch).back()->children.size() == 1 ? tests : std::vector<int>{};
}

// The number that stands where the output goes wrong, or that a call returned.
std::optional<double> wrong_number(const Fault& fault, const Transcript& run) {
  if (fault.kind == Fault::Kind::result) return parse_number<double>(run.returned.value_or(""));
  const auto* difference = std::get_if<Difference>(&fault.what);
  if (difference == nullptr || fault.cause != Cause::number) return std::nullopt;
  return parse_number<double>(trim(difference->got));
}

// Those after the literal that the output ends with, or else all of a statement's.
Strings names_printed(const std::string& statement, std::string_view output) {
  output = output.substr(0, output.find_last_not_of("0123456789.") + 1);
  const Tokens code = tokenize(statement);
  for (auto literal = code.begin(); literal != code.end(); ++literal) {
    if (literal->kind != Token::Kind::string || literal->text.size() < 3 ||
        !output.ends_with(literal->text.substr(1, literal->text.size() - 2)))
      continue;
    const auto next = std::find_if(literal + 1, code.end(),
                                   [](const Token& each) { return each.kind == Token::Kind::string; });
    return names_in(statement.substr(literal->end(),
                                     next == code.end() ? std::string::npos : next->offset - literal->end()),
                    {});
  }
  return names_in(statement, {});
}

}  // namespace

Lineup::Lineup(const Mistake& mistake, const Inquiry& inquiry)
    : mistake_(mistake), inquiry_(inquiry), example_(inquiry.cases[mistake.example]) {}

// Two grounds for one line are worth more than either.
Suspect* Lineup::add(const Place& place, double weight, Suspect::Ground ground) {
  const auto& submission = inquiry_.evidence.submission;
  if (weight <= 0 || !submission || !submission->files.contains(place.file) ||
      !submission->files.at(place.file).is_students())
    return nullptr;
  const SourceLine source = source_line(*submission, place);
  auto known = std::ranges::find(suspects_, source, &Suspect::source);
  if (known == suspects_.end()) known = suspects_.insert(known, {source});
  const bool is_new_kind = std::ranges::none_of(
      known->grounds, [&](const Suspect::Ground& each) { return each.index() == ground.index(); });
  known->grounds.insert(weight > known->weight ? known->grounds.begin() : known->grounds.end(),
                        std::move(ground));
  known->weight = std::max(known->weight, weight) + (is_new_kind ? 0.1 * std::min(known->weight, weight) : 0);
  return &*known;
}

void Lineup::add_sure(const Place& place, double weight, Suspect::Ground ground) {
  if (Suspect* added = add(place, weight, std::move(ground))) added->is_sure = true;
}

void Lineup::add_proof(const Proof& proof) {
  Suspect* added = add(proof.tried.tweak.place, 1, proof.tried);
  if (added == nullptr) return;
  added->grounds.insert(added->grounds.begin(), proof.tried);
  added->is_sure = added->is_sure || proof.is_convincing;
  if (proof.is_whole) added->proven_on = inquiry_.cases.size();
  added->mends = mistake_.cases.size();
  added->is_repeated = is_repeated(proof.tried.tweak, inquiry_.evidence.submission.value());
}

bool Lineup::add_stub() {
  const auto& submission = inquiry_.evidence.submission;
  const auto defined = std::ranges::find(mistake_.pointers, Pointer::Role::defined, &Pointer::role);
  const auto place = defined == mistake_.pointers.end() ? std::nullopt : inquiry_.place_of(defined->source);
  if (!submission || !place || mistake_.fault.kind != Fault::Kind::result) return false;
  const SyntaxTree tree = syntax_tree_of(submission->text_of(place->file), submission->language.syntax);
  for (std::size_t i = 0; i < tree.functions.size(); ++i) {
    // One with no parameters may be meant to return a constant.
    const Definition& function = tree.functions[i];
    const Statement* only = function.place.line == place->line && !function.parameters.empty()
                                ? placeholder_in(tree, i)
                                : nullptr;
    if (only == nullptr) continue;
    add_sure({place->file, tree.line_of(only->span)}, 1, Unfinished{true});
    return true;
  }
  return false;
}

void Lineup::add_pointers() {
  for (const Pointer& pointer : mistake_.pointers) {
    const auto place = inquiry_.place_of(pointer.source);
    // What is missing after its text need not be this line's to print.
    const bool only_came_before = mistake_.is_worked_out && pointer.role == Pointer::Role::printed &&
                                  mistake_.fault.blamed < mistake_.fault.at.actual;
    Suspect* added = place ? add(*place, weight_of(pointer.role, mistake_, inquiry_),
                                 only_came_before ? Pointer::Role::last_printed : pointer.role)
                           : nullptr;
    if (added != nullptr && is_a_fact(pointer.role, mistake_)) added->is_sure = true;
  }
}

void Lineup::add_remarks() {
  for (const Remark& remark : mistake_.remarks) {
    if (const auto* misuse = std::get_if<Misuse>(&remark); misuse != nullptr && misuse->place)
      add(*misuse->place, 0.65, *misuse);
    if (const auto* warning = std::get_if<Diagnostic>(&remark); warning != nullptr)
      add_warning(*warning, 0.6);
  }
}

void Lineup::add_warnings(const std::vector<Step>& steps) {
  for (const Diagnostic& warning : inquiry_.built_for(example_).diagnostics) {
    const auto hazard = hazard_in(warning);
    if (!hazard || !warning.place) continue;
    const bool has_run = std::ranges::count(steps, *warning.place, &Step::place) > 0;
    add_warning(warning, !is_grave(*hazard) ? 0.22 : has_run || steps.empty() ? 0.6 : 0.35);
  }
}

// A variable is read where the compiler says, but it is its declaration that lacks a value.
void Lineup::add_warning(const Diagnostic& warning, double weight) {
  const auto& submission = inquiry_.evidence.submission;
  if (!warning.place || !submission || !submission->files.contains(warning.place->file)) return;
  Place place = *warning.place;
  if (hazard_in(warning) == Hazard::unset_variable) {
    const SyntaxTree tree = syntax_tree_of(submission->text_of(place.file), submission->language.syntax);
    const Variables variables(tree);
    const auto use =
        std::ranges::upper_bound(tree.tokens, place.line, {}, &Token::line) - tree.tokens.begin() - 1;
    if (const Variable* unset = variables.called(warning.subject, static_cast<std::size_t>(use)))
      place.line = tree.tokens[unset->token].line;
  }
  add(place, weight, warning);
}

void Lineup::add_steps(const std::vector<Step>& steps) {
  add_last_set(steps);
  add_end_of_function(steps);
  add_no_branch(steps);
  if (mistake_.fault.cause != Cause::number) add_last_test(steps);
}

// By value as well as by name, since it may have been passed on under another.
void Lineup::add_last_set(const std::vector<Step>& steps) {
  const auto number = wrong_number(mistake_.fault, example_.actual);
  if (!number) return;
  const std::string printer = mistake_.pointers.empty() ? "" : mistake_.pointers.front().source.text;
  const Strings printed =
      names_printed(printer, std::string_view(example_.actual.output).substr(0, mistake_.fault.at.actual));
  const Step* best = nullptr;
  Strings seen;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    if (step->variable.empty() || has(seen, step->variable)) continue;
    seen.push_back(step->variable);
    constexpr double lost_in_rounding = 0.0051;
    if (std::abs(step->value - *number) > lost_in_rounding) continue;
    if (best == nullptr || (has(printed, step->variable) && !has(printed, best->variable))) best = &*step;
  }
  // A number that was typed is what it should be.
  const auto line = best == nullptr ? std::nullopt : inquiry_.line_at(best->place);
  if (!line || std::ranges::any_of(names_in(line->text, {}), [](const std::string& name) {
        return one_of(name, {"cin", "scanf", "input", "nextInt"});
      }))
    return;
  add(best->place, has(printed, best->variable) ? 0.4 : 0.28, LastSet{best->variable, *number});
}

void Lineup::add_last_test(const std::vector<Step>& steps) {
  const auto& submission = inquiry_.evidence.submission;
  if (steps.empty() || !submission) return;
  const std::string& file = steps.back().place.file;
  const SyntaxTree tree = syntax_tree_of(submission->text_of(file), submission->language.syntax);
  constexpr std::ptrdiff_t furthest_back = 12;
  for (auto step = steps.rbegin(); step != steps.rend() && step - steps.rbegin() < furthest_back; ++step) {
    for (const Statement& each : tree.statements) {
      if (step->place.file != file || each.condition.size() < 2 ||
          tree.line_of(each.condition) != step->place.line)
        continue;
      add(step->place, 0.33, LastTest{join(words_of(tree.text_of(each.condition)), " ")});
      return;
    }
  }
}

// Its branches would have printed what is missing, or set what was never set.
void Lineup::add_no_branch(const std::vector<Step>& steps) {
  const auto& submission = inquiry_.evidence.submission;
  const bool is_unset = std::ranges::any_of(mistake_.remarks, [](const Remark& each) {
    const auto* advice = std::get_if<Advice>(&each);
    return advice != nullptr && *advice == Advice::unset_memory;
  });
  if (steps.empty() || !submission || (!is_unset && mistake_.fault.cause != Cause::missing_output)) return;
  constexpr std::size_t furthest_back = 40;
  const auto last_steps = std::span(steps).last(std::min(steps.size(), furthest_back));
  const std::string& file = steps.back().place.file;
  const Drafts code(file, submission->text_of(file), submission->language);
  const SyntaxTree& tree = code.tree;
  const auto does_it = [&](const Statement& each) {
    return is_unset ? each.kind == Statement::Kind::simple && tree.mentions(each.span, {"="})
                    : code.prints(each);
  };
  for (auto branch = tree.statements.rbegin(); branch != tree.statements.rend(); ++branch) {
    if (branch->kind != Statement::Kind::branch || code.sibling(*branch, 0) == nullptr) continue;
    const auto tests = tests_all_failed(code, *branch, last_steps);
    if (tests.empty() || std::ranges::none_of(tree.statements, [&](const Statement& each) {
          return branch->span.holds(each.span.first) && does_it(each);
        }))
      continue;
    const Statement* next = code.sibling(*branch, 1);
    const bool next_has_run = next != nullptr && has_run(code.place_of(next->span.first), steps, *submission);
    add({file, next_has_run ? tree.line_of(next->span) : tests.back()}, 0.62, NoBranch{next_has_run});
    return;
  }
}

// A call gave None, and no `return` was the last thing to run.
void Lineup::add_end_of_function(const std::vector<Step>& steps) {
  const auto& submission = inquiry_.evidence.submission;
  const auto* result = std::get_if<WrongResult>(&mistake_.fault.what);
  const auto last = std::ranges::find(steps.rbegin(), steps.rend(), "", &Step::variable);
  if (!submission || result == nullptr || last == steps.rend() || submission->language.syntax.has_braces() ||
      parse_value(result->got.value_or("")).kind != Value::Kind::null)
    return;
  const std::string& file = last->place.file;
  const SyntaxTree tree = syntax_tree_of(submission->text_of(file), submission->language.syntax);
  const Statement* leaf = tree.leaf_at(last->place.line);
  if (leaf != nullptr && tree.keyword(*leaf) == "return" && leaf->span.size() > 1 &&
      tree.word(leaf->span.first + 1) != "None")
    return;
  // Of the function's lines that ran, the lowest is nearest to where a `return` belongs.
  for (const Definition& function : tree.functions) {
    if (!function.is_function_with_body() || !function.holds(last->place.line)) continue;
    int lowest = last->place.line;
    for (const Step& step : steps) {
      if (step.place.file == file && function.holds(step.place.line))
        lowest = std::max(lowest, step.place.line);
    }
    add({file, lowest}, 0.5, Unfinished{});
  }
}

std::vector<Suspect> Lineup::likeliest(const std::vector<Step>& steps) const {
  constexpr std::size_t most = 3;
  const auto& submission = inquiry_.evidence.submission;
  std::vector<Suspect> sorted = suspects_;
  std::ranges::stable_sort(sorted, std::greater(), [](const Suspect& each) {
    return std::tuple(each.mends > 0, each.is_sure, each.weight);
  });
  if (sorted.empty() || !submission) return {};
  if (sorted.front().is_sure || sorted.front().mends > 0) {
    const bool stands_alone = sorted.front().mends > 0;
    sorted.erase(std::remove_if(sorted.begin() + 1, sorted.end(),
                                [&](const Suspect& each) { return stands_alone || !each.is_sure; }),
                 sorted.end());
    sorted.resize(std::min(sorted.size(), most));
    return sorted;
  }
  // With no steps to go by, a line has run if it was seen to, or if changing it changed the output.
  const auto was_seen = [](const Suspect::Ground& ground) {
    return std::holds_alternative<Pointer::Role>(ground) || std::holds_alternative<Misuse>(ground) ||
           std::holds_alternative<Tried>(ground);
  };
  for (const Suspect& each : sorted) {
    const auto place = inquiry_.place_of(each.source);
    const bool is_pointed_at = points_at(mistake_, each.source);
    if (is_pointed_at || (steps.empty() ? std::ranges::any_of(each.grounds, was_seen)
                                        : place && has_run(*place, steps, *submission)))
      return {each};
  }
  return {};
}

}  // namespace grader
