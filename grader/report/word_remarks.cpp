#include <fmt/format.h>

#include <variant>

#include "report/word_fault.hpp"
#include "report/word_suspects.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string_view word_misuse(Misuse::Kind kind) {
  using enum Misuse::Kind;
  switch (kind) {
    case division_by_zero: return "divides by zero";
    case bad_index: return "uses an index outside an array";
    case null_pointer: return "follows a null pointer";
    case overflow: return "works out a number too large for its type";
    case no_return: return "reaches the end of a function without returning a value";
    case unset_value: return "reads a variable that was never given a value";
    case past_the_end: return "reads or writes outside an array";
    case before_the_start: return "reads or writes before the start of an array";
    case long_shift: return "shifts by more bits than the number has";
    case after_free: return "uses memory after it was freed";
    case after_scope: return "uses a local variable after its function or block has ended";
    case double_free: return "frees the same memory twice";
    case bad_free: return "frees memory that did not come from new or malloc";
    case wrong_free: return "frees memory the wrong way (new[] needs delete[])";
    case stack_overflow:
      return "runs out of stack, which has 8 MB: a function calls itself too deeply or without end, or a "
             "local array is huge";
    case container_index: return "uses an index outside a vector or string";
    case empty_container: return "takes an element from an empty container";
    case wild_pointer: return "follows a pointer that points at nothing (in scanf, check for a missing &)";
    default: return "does something that the language leaves undefined";
  }
}

std::string word_remark(const Misuse& misuse) {
  return fmt::format("Under a memory checker, your program {}.", word(misuse));
}

std::string word_remark(const Diagnostic& warning) {
  return fmt::format("The compiler warns at line {}: {}.", warning.place.value_or(Place{}).line,
                     word(hazard_in(warning).value_or(Hazard::unset_variable), warning));
}

std::string word_remark(const AtHand& at_hand) {
  Strings facts;
  for (const Holding& each : at_hand.variables) {
    const bool is_text = each.value.starts_with('"') || each.value.starts_with('\'');
    const std::size_t size = each.size.value_or(0);
    facts.push_back(!at_hand.is_about_an_index || !each.size
                        ? fmt::format("`{}` is {}", each.name, shorten(each.value, 60))
                    : size == 0 ? fmt::format("`{}` is empty", each.name)
                                : fmt::format("`{}` has {} (its last index is {})", each.name,
                                              plural(size, is_text ? "character" : "item"), size - 1));
  }
  const std::string last = facts.back();
  facts.pop_back();
  return fmt::format("At that moment, {}{}{}.", join(facts, ", "), facts.empty() ? "" : " and ", last);
}

std::string word_remark(const RanOffItsEnd& end) {
  return fmt::format("`{}` reached its end without a `return`, so it gave None.", end.function);
}

std::string word_remark(Advice advice) {
  switch (advice) {
    case Advice::unflushed_prompt:
      return "The prompt is printed in time, but stays in a buffer. Flush it, and do not untie cin.";
    case Advice::greedy_scanf:
      return "A space or \\n at the end of a scanf format waits for the next answer too; delete it.";
    case Advice::leftover_enter:
      return "If it does read here, it may be getting the Enter left over from the last answer. Skip that "
             "with scanf(\" %c\") or cin >> ws; fflush(stdin) does not.";
    case Advice::ran_out_of_input:
      return "It asked for more input after the last line, and got none. Look for a read too many.";
    default: return "The result depends on memory that was never set: look for an uninitialised variable.";
  }
}

}  // namespace

std::string word(const Misuse& misuse) {
  return fmt::format("{}{}", word_misuse(misuse.kind),
                     misuse.detail.empty() ? "" : " (" + shorten(misuse.detail, 100) + ")");
}

std::string_view word(Pointer::Role role) {
  using enum Pointer::Role;
  switch (role) {
    case printed: return "Printed by";
    case last_printed: return "Last printed by";
    case also_printed: return "Also printed by";
    case called: return "Called from";
    case Pointer::Role::read: return "Read by";
    case crashed: return "Crashed at";
    case waiting: return "Waiting at";
    case stuck_in_loop: return "Stuck in the loop at";
    case stuck_near: return "Stuck near";
    case seeded: return "Seeded at";
    case drawn: return "Drawn at";
    case defined: return "Defined at";
    case does_not_compile: return "See";
    default: return "Goes wrong at";
  }
}

Strings notes_of(const Mistake& mistake) {
  Strings notes;
  for (const Remark& remark : mistake.remarks)
    notes.push_back(std::visit([](const auto& each) { return word_remark(each); }, remark));
  return notes;
}

}  // namespace grader
