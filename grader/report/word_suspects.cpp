#include "report/word_suspects.hpp"

#include <fmt/format.h>

#include "repair/drafts.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string word_missing(const Tweak& tweak) {
  const std::string_view added =
      trim(tweak.patches.empty() ? std::string_view() : tweak.patches.front().text);
  if (added.starts_with("else"))
    return fmt::format("Check what should happen when no test of {} is true",
                       tweak.subject.empty() ? "the `if` just before this line" : "this `if`");
  if (added.starts_with("if "))
    return "A special case, such as nothing or zero, needs its own answer before this line";
  return fmt::format("{} seems to be missing {}", added.starts_with("return ") ? "A `return`" : "A statement",
                     tweak.subject.empty()          ? "just before this line"
                     : tweak.subject == "statement" ? "just after this line"
                                                    : "after the " + tweak.subject + " that ends here");
}

std::string what_to_check(const Tweak& tweak) {
  using enum Tweak::Kind;
  const std::string code = "`" + tweak.subject + "`";
  switch (tweak.kind) {
    case text: return "The text that is printed comes from here";
    case comparison: return "Check the comparison " + code;
    case condition: return "Check when " + code + " is true";
    case arithmetic: return "Check the arithmetic at " + code;
    case number:
      return tweak.subject.starts_with("return") ? "Check what is returned here" : "Check the value " + code;
    case variable: return "Check that " + code + " is the variable that you mean";
    case arguments: return "Check the order of the arguments in " + code;
    case assignment: return "Check what " + code + " does to the variable";
    case first_value: return "Check the value that " + code + " starts with";
    case no_first_value:
      return code + " is never given a first value (it is uninitialised), and is read before it has one";
    case format: return "Check the format " + code + " and what goes with it";
    case type: return "Check whether " + code + " is a whole number, a fraction or text";
    case surplus: return "Check what this statement does, and whether it should happen here";
    case missing: return word_missing(tweak);
    case misplaced:
      return "This statement seems to run at the wrong moment: check which loop or `if` it is in";
    case repetition: return "Check whether this should happen once, or again and again";
    case branching: return "Check which statements belong to which `if`, `else` or loop";
    case semicolon: return "A `;` here ends the `if` or the loop before its body";
    case declared_again: return code + " is declared again here, which hides the one outside";
    case copied_parameter: return "The function changes only its own copy of " + code;
    case items: return "Check what a loop over " + code + " goes through";
    case method: return "Check that " + code + " is the method that you mean";
  }
  return "Check " + code;
}

std::string word_outcome(const Tried& tried, const Suspect& suspect) {
  const std::string change =
      suspect.is_repeated ? "the same small change, here and on lines like it," : "one small change here";
  if (suspect.proven_on == 1) return change + " makes this case pass, though other cases may need another";
  if (suspect.is_proven())
    return fmt::format("{} makes all {} {}cases pass", change, suspect.proven_on,
                       suspect.omits_hidden_cases ? "public " : "");
  if (suspect.mends > 0) return change + " puts this right in this case";
  if (tried.is_flawless()) return "a small change here mends some cases, but may not be the whole answer";
  return "a change here helps a little, which may be chance";
}

std::string word_role(Pointer::Role role) {
  using enum Pointer::Role;
  switch (role) {
    case printed:
    case also_printed: return "This line printed the wrong text.";
    case last_printed: return "This line printed the last text before the output went wrong.";
    case called: return "The function that printed the wrong text was called here.";
    case Pointer::Role::read: return "This line reads input at the wrong moment.";
    case crashed: return "The program crashed here.";
    case waiting: return "The program was still waiting here.";
    case stuck_in_loop: return "This loop never ends: check what should make it stop.";
    case stuck_near: return "The program was still running near here.";
    case seeded: return "The random numbers are seeded here.";
    case drawn: return "The random number is drawn here.";
    case defined: return "The function that the case calls is here.";
    default: return "This line does not compile.";
  }
}

class Reasoner {
 public:
  explicit Reasoner(const Suspect& suspect) : suspect_(suspect) {}

  std::string operator()(Pointer::Role role) const { return word_role(role); }
  std::string operator()(const Tried& tried) const {
    return fmt::format("{}. {}.", what_to_check(tried.tweak), capitalised(word_outcome(tried, suspect_)));
  }
  std::string operator()(const Tweak& tweak) const { return what_to_check(tweak) + "."; }
  std::string operator()(const Diagnostic& warning) const {
    return fmt::format("The compiler warns that {}.",
                       word(hazard_in(warning).value_or(Hazard::unset_variable), warning));
  }
  std::string operator()(const Misuse& misuse) const {
    return fmt::format("Here the program {}.", word(misuse));
  }
  std::string operator()(const LastSet& set) const {
    return fmt::format("`{0}` was last set here, to {1}, before the wrong {1} came out.", set.variable,
                       fmt::format("{:.10g}", set.value));
  }
  std::string operator()(const LastTest& test) const {
    return fmt::format("The test `{}` was the last before the output went wrong.",
                       shorten(test.condition, 50));
  }
  std::string operator()(const NoBranch& none) const {
    return fmt::format("{} has no `else`, and none of its tests was true.",
                       none.is_just_before ? "The `if` just before this line" : "This `if`");
  }
  std::string operator()(const Unfinished& function) const {
    return function.is_a_stub ? "This is all that the function does so far, whatever it is given."
                              : "After this line, the function ended with no value to return.";
  }

 private:
  const Suspect& suspect_;
};

}  // namespace

std::string reason_for(const Suspect& suspect) {
  const Reasoner reasoner(suspect);
  const Suspect::Ground& strongest = suspect.grounds.front();
  std::string reason = std::visit(reasoner, strongest);
  // What was seen to happen says more than the kind of tweak that helped.
  const auto seen = std::ranges::find_if(suspect.grounds, [](const Suspect::Ground& each) {
    const auto* warning = std::get_if<Diagnostic>(&each);
    return std::holds_alternative<LastSet>(each) || std::holds_alternative<Misuse>(each) ||
           (warning != nullptr && is_grave(hazard_in(*warning).value_or(Hazard::never_used)));
  });
  if (const auto* tried = std::get_if<Tried>(&strongest);
      tried != nullptr && seen != suspect.grounds.end() && !changes_the_flow(tried->tweak.kind) &&
      tried->tweak.kind != Tweak::Kind::no_first_value &&
      !(std::holds_alternative<LastSet>(*seen) &&
        (tried->tweak.kind == Tweak::Kind::comparison || tried->tweak.kind == Tweak::Kind::condition)))
    reason = fmt::format("{} {}.", std::visit(reasoner, *seen), capitalised(word_outcome(*tried, suspect)));
  return suspect.is_weak() ? "Only a guess. " + reason : reason;
}

std::string_view lead_in(const Suspect& suspect) { return suspect.is_weak() ? "Perhaps" : "Look at"; }

std::vector<const Suspect*> suspects_to_show(const Mistake& mistake, std::size_t most) {
  std::vector<const Suspect*> shown;
  for (const Suspect& each : mistake.suspects) {
    const Suspect::Ground& ground = each.grounds.front();
    const auto* tried = std::get_if<Tried>(&ground);
    const Tweak* tweak = tried != nullptr ? &tried->tweak : std::get_if<Tweak>(&ground);
    const bool is_pointed_at = std::ranges::count(mistake.pointers, each.source, &Pointer::source) > 0;
    const bool repeats = std::holds_alternative<Pointer::Role>(ground) ||
                         std::holds_alternative<Misuse>(ground) ||
                         (tweak != nullptr && tweak->kind == Tweak::Kind::text);
    if (!(is_pointed_at && repeats) && shown.size() < most) shown.push_back(&each);
  }
  return shown;
}

bool fix_omits_hidden_cases(const Mistake& mistake) {
  return std::ranges::any_of(mistake.suspects, &Suspect::omits_hidden_cases);
}

Strings lines_of_fix(const Fix& fix) {
  const auto before = split(fix.before, '\n');
  const auto after = split(fix.after, '\n');
  // A tweak changes a few lines at its start and at its end, and leaves those between as they were.
  std::size_t best_old = 0;
  std::size_t best_new = 0;
  std::size_t best_size = 0;
  for (std::size_t old = 0; old < before.size(); ++old) {
    for (std::size_t fresh = 0; fresh < after.size(); ++fresh) {
      std::size_t size = 0;
      while (old + size < before.size() && fresh + size < after.size() &&
             before[old + size] == after[fresh + size])
        ++size;
      if (size > best_size) std::tie(best_old, best_new, best_size) = std::tuple(old, fresh, size);
    }
  }
  Strings lines;
  const auto add = [&](char sign, const std::vector<std::string_view>& side, std::size_t from,
                       std::size_t to) {
    for (std::size_t i = from; i < to; ++i) {
      if (!trim(side[i]).empty())
        lines.push_back(fmt::format("{} {:>3}  {}", sign,
                                    static_cast<std::size_t>(line_shown(fix.place.line, fix.cell)) + i,
                                    visible(shorten(replace_all(side[i], "\t", "    "), 120))));
    }
  };
  // Unless it makes one change in several places.
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; before.size() == after.size() && i < before.size(); ++i) {
    if (before[i] != after[i]) changed.push_back(i);
  }
  if (!changed.empty() && changed.size() < before.size() - best_size) {
    for (const std::size_t i : changed) {
      add('-', before, i, i + 1);
      add('+', after, i, i + 1);
    }
    return lines;
  }
  add('-', before, 0, best_old);
  add('+', after, 0, best_new);
  // A new line alone would not show where it goes.
  if (before.size() == 1 && best_size == 1 && best_new > 0) add(' ', after, best_new, best_new + 1);
  add('-', before, best_old + best_size, before.size());
  add('+', after, best_new + best_size, after.size());
  return lines;
}

std::string word(Hazard hazard, const Diagnostic& warning) {
  using enum Hazard;
  switch (hazard) {
    case unset_variable:
      return fmt::format("'{}' may be read before it is given a value (it is uninitialised)",
                         name_in_signature(warning.subject));
    case no_return: return "this function can reach its end without returning a value";
    case assignment_as_test: return "this test has `=`, which sets a variable, where `==` would compare";
    case chained_comparison: return "`a < b < c` does not test a range; it takes two comparisons and `&&`";
    case fixed_test: return "this test always comes out the same way";
    case text_comparison:
      return "`==` compares where two texts are kept, and not their letters; use `strcmp`";
    case wrong_format: return "the format does not fit the values after it";
    case empty_body: return "a `;` here ends the `if` before its body";
    case misleading_indentation:
      return "a statement here is indented as if it belonged to the `if` or the loop, but does not";
    case no_effect: return "a part of this statement does nothing";
    case division_by_zero: return "this divides by zero";
    case bad_index: return "this index is outside the array";
    case precedence: return "these operators may not be grouped as you mean; add brackets";
    case dangling_else: return "an `else` here belongs to the nearest `if`, whatever its indentation";
    case falls_through: return "the case before this one runs on into it";
    case never_used: return fmt::format("'{}' is set but never used", warning.subject);
  }
  return warning.text;
}

}  // namespace grader
