#include "judge/values.hpp"

#include <cmath>

#include "judge/matcher.hpp"

namespace grader {
namespace {

bool is_whole_number(const Value& value) { return value.text.find_first_of(".eEfn") == std::string::npos; }
bool is_single_precision(const Value& value) {
  return value.text.ends_with('f') && !value.text.ends_with("inf");
}

double number_in(const Value& value) {
  if (value.kind == Value::Kind::truth) return lower(value.text) == "true" ? 1 : 0;
  return parse_number<double>(value.text.substr(0, value.text.size() - (is_single_precision(value) ? 1 : 0)))
      .value_or(NAN);
}

bool same_number(const Value& wanted, const Value& got, const std::optional<Tolerance>& tolerance) {
  const double ours = number_in(wanted);
  const double theirs = number_in(got);
  const bool both_whole = is_whole_number(wanted) && is_whole_number(got);
  if (wanted.text == got.text) return true;
  // In C, as from isdigit(), any number but 0 is true. Python spells it True, and has no such habit.
  if (wanted.text == "true" && got.kind == Value::Kind::number && is_whole_number(got)) return theirs != 0;
  if (wanted.kind == Value::Kind::truth || got.kind == Value::Kind::truth || std::isinf(ours))
    return ours == theirs;
  const bool is_tolerant = tolerance && !(tolerance->exact_integers && is_whole_number(wanted));
  if (both_whole && !is_tolerant) return false;

  // Right programs differ in the last digits, by the order of their operations.
  const bool is_single = is_single_precision(wanted) || is_single_precision(got);
  double allowed = is_single ? 1e-6 * std::max(std::abs(ours), 0.1) : 1e-9 * std::max(std::abs(ours), 1e-3);
  if (is_whole_number(wanted)) allowed = std::min(allowed, 0.01);
  if (is_tolerant) allowed = std::max({allowed, tolerance->absolute, tolerance->relative * std::abs(ours)});
  return std::abs(ours - theirs) <= allowed * (1 + 1e-9);
}

bool same_text(const Value& wanted, const Value& got, const Comparison& comparison) {
  const Expectation expected{.output = wanted.text};
  return wanted.text == got.text || !Matcher(expected, got.text, {.ignore = comparison.ignore}).mismatch();
}

// An entry is one item of a set, or two of a map.
bool same_entries(const Value& wanted, const Value& got, const Comparison& comparison) {
  const std::size_t size = got.items.size();
  const std::size_t step = wanted.kind == Value::Kind::map ? 2 : 1;
  std::vector<bool> taken(size);
  for (std::size_t ours = 0; ours < size; ours += step) {
    const auto takes = [&](std::size_t theirs) {
      return !taken[theirs] && same_value(wanted.items[ours], got.items[theirs], comparison) &&
             (step == 1 || same_value(wanted.items[ours + 1], got.items[theirs + 1], comparison));
    };
    // Drivers sort them, so the search starts at the same place.
    std::size_t passed = 0;
    while (passed < size && !takes((ours + passed) % size)) passed += step;
    if (passed == size) return false;
    taken[(ours + passed) % size] = true;
  }
  return true;
}

}  // namespace

bool same_value(const Value& wanted, const Value& got, const Comparison& comparison) {
  using enum Value::Kind;
  const auto is_numeric = [](const Value& value) { return value.kind == number || value.kind == truth; };
  if (is_numeric(wanted) && is_numeric(got)) return same_number(wanted, got, comparison.tolerance);
  if (wanted.is_textual() && got.is_textual()) return same_text(wanted, got, comparison);
  if (wanted.kind == number && got.kind == character) return wanted.text == got.text;
  if (wanted.items.size() != got.items.size()) return false;
  if (wanted.is_sequence() && got.is_sequence())
    return std::ranges::equal(wanted.items, got.items,
                              [&](const Value& a, const Value& b) { return same_value(a, b, comparison); });
  if (wanted.kind != got.kind) return false;
  return wanted.kind == null ||
         ((wanted.kind == set || wanted.kind == map) && same_entries(wanted, got, comparison));
}

Value typed_like(Value written, const Value& model) {
  using enum Value::Kind;
  if (model.is_textual() && written.items.empty() && written.text == model.text && !written.text.empty())
    return model;
  if (written.kind == text && !model.is_textual() && same_value(parse_value(written.text), model, {}))
    return model;
  if (written.kind == list && (model.kind == set || model.kind == tuple)) written.kind = model.kind;
  for (std::size_t i = 0; i < std::min(written.items.size(), model.items.size()); ++i)
    written.items[i] = typed_like(std::move(written.items[i]), model.items[i]);
  return written;
}

}  // namespace grader
