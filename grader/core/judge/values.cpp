#include "judge/values.hpp"

#include <cmath>
#include <map>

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

Agreement agreement_if(bool is_the_same) { return is_the_same ? Agreement::yes : Agreement::no; }

Agreement compare_numbers(const Value& wanted, const Value& got, const std::optional<Tolerance>& tolerance) {
  const double ours = number_in(wanted);
  const double theirs = number_in(got);
  if (wanted.text == got.text) return Agreement::yes;
  // In C, as from isdigit(), any number but 0 is true. Other languages give a result its type.
  if (wanted.text == "true" && got.kind == Value::Kind::number && is_whole_number(got) && got.type.empty())
    return agreement_if(theirs != 0);
  if (wanted.kind != got.kind && got.type.starts_with("java.")) return Agreement::no;
  if (wanted.kind == Value::Kind::truth || got.kind == Value::Kind::truth || std::isinf(ours))
    return agreement_if(ours == theirs);
  const bool is_tolerant = tolerance && !(tolerance->exact_integers && is_whole_number(wanted));
  if (is_whole_number(wanted) && is_whole_number(got) && !is_tolerant) return Agreement::no;
  // Right programs differ in the last digits, by the order of their operations. Where numbers of an everyday
  // size cancel, those digits are all that is left: something between these two.
  const bool is_single = is_single_precision(wanted) || is_single_precision(got);
  const auto [least_noise, most_noise] = is_single ? std::pair(1e-9, 1e-6) : std::pair(1e-18, 1e-12);
  double allowed = ours == 0 ? most_noise : (is_single ? 1e-6 : 1e-9) * std::abs(ours);
  if (is_whole_number(wanted)) allowed = std::min(allowed, 0.01);
  if (is_tolerant) allowed = std::max({allowed, tolerance->absolute, tolerance->relative * std::abs(ours)});
  if (std::abs(ours - theirs) <= allowed * (1 + 1e-9)) return Agreement::yes;
  const bool may_be_noise = !tolerance && std::abs(ours) >= least_noise && std::abs(ours) < most_noise &&
                            std::abs(theirs) < most_noise;
  return may_be_noise ? Agreement::rounding : Agreement::no;
}

bool same_text(const Value& wanted, const Value& got, const Comparison& comparison) {
  Comparison of_texts{.ignore = comparison.ignore};
  if (got.kind == Value::Kind::object)
    of_texts.tolerance = comparison.tolerance.value_or(Tolerance{.relative = 1e-9, .exact_integers = true});
  const Expectation expected{.output = wanted.text};
  return wanted.text == got.text || !Matcher(expected, got.text, of_texts).mismatch();
}

// An entry is one item of a set, or two of a map.
Agreement compare_entries(const Value& wanted, const Value& got, const Comparison& comparison) {
  const std::size_t size = got.items.size();
  const std::size_t step = wanted.kind == Value::Kind::map ? 2 : 1;
  std::vector<bool> taken(size);
  Agreement worst = Agreement::yes;
  for (std::size_t ours = 0; ours < size && worst != Agreement::no; ours += step) {
    Agreement best = Agreement::no;
    // Drivers sort them, so the search starts at the same place.
    for (std::size_t passed = 0; passed < size && best != Agreement::yes; passed += step) {
      const std::size_t theirs = (ours + passed) % size;
      Agreement found =
          taken[theirs] ? Agreement::no : compare_values(wanted.items[ours], got.items[theirs], comparison);
      if (step == 2 && found != Agreement::no)
        found = std::min(found, compare_values(wanted.items[ours + 1], got.items[theirs + 1], comparison));
      if (found == Agreement::yes) taken[theirs] = true;
      best = std::max(best, found);
    }
    worst = std::min(worst, best);
  }
  return worst;
}

Agreement compare_in_order(const Value& wanted, const Value& got, const Comparison& comparison) {
  Agreement worst = Agreement::yes;
  for (std::size_t i = 0; i < wanted.items.size() && worst != Agreement::no; ++i)
    worst = std::min(worst, compare_values(wanted.items[i], got.items[i], comparison));
  return worst;
}

// A student may keep more fields than the reference does. C++ gives numbers for their names, so there a
// difference may be one of order alone.
Agreement compare_fields(const Value& wanted, const Value& got, const Comparison& comparison) {
  std::map<std::string, const Value*> theirs;
  for (std::size_t i = 0; i < got.items.size(); i += 2) theirs[got.items[i].text] = &got.items[i + 1];
  Agreement worst = Agreement::yes;
  for (std::size_t i = 0; i < wanted.items.size(); i += 2) {
    const Value& ours = wanted.items[i + 1];
    if (ours.kind == Value::Kind::opaque) continue;
    const auto field = theirs.find(wanted.items[i].text);
    const Agreement found =
        field == theirs.end() ? Agreement::other_fields : compare_values(ours, *field->second, comparison);
    // A class may keep the same items in another way.
    worst = std::min(worst, !wanted.is_data && ours.kind >= Value::Kind::list
                                ? std::max(found, Agreement::other_fields)
                                : found);
  }
  const auto is_alike = [&](const Value& one, const Value& other) {
    return one.kind == other.kind && same_value(one, other, comparison);
  };
  const bool may_be_reordered = worst == Agreement::no && wanted.items.front().kind == Value::Kind::number &&
                                std::ranges::is_permutation(wanted.items, got.items, is_alike);
  return may_be_reordered ? Agreement::other_fields : worst;
}

// Types are compared only within one language.
bool are_of_other_types(const Value& one, const Value& other) {
  return !one.type.empty() && one.type != other.type &&
         other.type.starts_with(one.type.substr(0, one.type.find('.') + 1));
}

Agreement compare_objects(const Value& wanted, const Value& got, const Comparison& comparison) {
  if (!wanted.items.empty() && (wanted.is_data || wanted.text.empty() || got.text.empty()))
    return are_of_other_types(wanted, got) ? Agreement::no : compare_fields(wanted, got, comparison);
  if (got.text.empty() || !same_text(wanted, got, comparison)) return Agreement::no;
  // The text may leave out what is wrong, or the field may be kept in another way.
  Value simple{.kind = Value::Kind::object};
  for (std::size_t i = 0; i < wanted.items.size(); i += 2) {
    if (wanted.items[i + 1].kind < Value::Kind::object)
      append(simple.items, std::vector{wanted.items[i], wanted.items[i + 1]});
  }
  return simple.items.empty() || compare_fields(simple, got, comparison) != Agreement::no
             ? Agreement::yes
             : Agreement::other_fields;
}

// Such as Python's Fraction, which has its value as its one field.
const Value& number_behind(const Value& value) {
  return value.type.ends_with(".number") && value.items.size() == 2 ? value.items[1] : value;
}

}  // namespace

Agreement compare_values(const Value& wanted, const Value& got, const Comparison& comparison) {
  using enum Value::Kind;
  const auto is_numeric = [](const Value& value) { return value.kind == number || value.kind == truth; };
  if (wanted.type.ends_with(".number") && wanted.type == got.type && !comparison.tolerance)
    return agreement_if(wanted.text == got.text ||
                        number_in(number_behind(wanted)) == number_in(number_behind(got)));
  if (is_numeric(number_behind(wanted)) && is_numeric(number_behind(got)))
    return compare_numbers(number_behind(wanted), number_behind(got), comparison.tolerance);
  if (wanted.kind == object && got.kind == opaque) return Agreement::other_fields;
  if (wanted.kind == object && got.kind == object) return compare_objects(wanted, got, comparison);
  if (are_of_other_types(wanted, got) || (wanted.kind == object && wanted.text.empty()) ||
      (got.kind == object && got.text.empty()))
    return Agreement::no;
  if (wanted.is_textual() && got.is_textual()) return agreement_if(same_text(wanted, got, comparison));
  if (wanted.kind == number && got.kind == character)
    return agreement_if(wanted.text == got.text && got.type.empty());
  if (wanted.items.size() != got.items.size()) return Agreement::no;
  if (wanted.is_sequence() && got.is_sequence()) return compare_in_order(wanted, got, comparison);
  if (wanted.kind != got.kind) return Agreement::no;
  return wanted.kind == set || wanted.kind == map ? compare_entries(wanted, got, comparison)
                                                  : agreement_if(wanted.kind == null);
}

Value typed_like(Value written, const Value& model) {
  using enum Value::Kind;
  if (model.is_textual() && written.items.empty() && written.text == model.text && !written.text.empty())
    return model.is_data || model.type.ends_with(".number") ? model
                                                            : Value{model.kind, model.text, {}, model.type};
  if (written.kind == text && !model.is_textual() && same_value(parse_value(written.text), model, {}))
    return model;
  if (written.kind == list && (model.kind == set || model.kind == tuple)) written.kind = model.kind;
  if (written.kind == model.kind) written.type = model.type;
  for (std::size_t i = 0; i < std::min(written.items.size(), model.items.size()); ++i)
    written.items[i] = typed_like(std::move(written.items[i]), model.items[i]);
  return written;
}

}  // namespace grader
