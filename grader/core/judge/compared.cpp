#include "judge/compared.hpp"

#include "judge/line_order.hpp"
#include "judge/order.hpp"
#include "judge/texts.hpp"

namespace grader {
namespace {

Compared as_written(const Case& wanted, const Transcript& actual) {
  Compared plain{wanted, actual};
  Ignore& ignore = plain.wanted.comparison.ignore;
  ignore.prompts = ignore.line_order = ignore.output = false;
  if (wanted.form == Case::Form::texts) plain.wanted.form = Case::Form::literal;
  return plain;
}

Compared without_prompts(Compared whole) {
  Case& wanted = whole.wanted;
  const bool ends_with_one = wanted.form != Case::Form::literal &&
                             (wanted.ends == Case::Ends::waiting ||
                              (wanted.ends == Case::Ends::either && whole.actual.left_waiting));
  whole.prompts = prompts_in(whole.actual, wanted);
  whole.actual = whole.prompts.rest_of(whole.actual);
  wanted.expected = prompts_in(wanted.expected, ends_with_one).rest_of(wanted.expected);
  return whole;
}

}  // namespace

bool Compared::matches(Strictness strictness) const {
  if (!unmet.empty()) return false;
  const Matcher matcher(wanted.expected, actual.output, wanted.comparison, actual.typed, strictness);
  return !matcher.mismatch() && !check_order(wanted, actual, matcher);
}

Compared compared(const Case& wanted, const Transcript& actual) {
  Compared plain = as_written(wanted, actual);
  const Ignore& ignore = wanted.comparison.ignore;
  if (!wanted.is_loose()) return plain;
  if (ignore.output) {
    plain.wanted.expected = {.output = actual.output};
    return plain;
  }
  if (wanted.form == Case::Form::texts) return with_texts_in_place(plain, wanted.texts, ignore.line_order);

  // The loosest reading explains a failure best. But what passes with less forgiven must still pass.
  std::vector<Compared> readings;
  const auto add = [&](Compared reading) {
    if (ignore.line_order) {
      readings.push_back(in_the_runs_order(reading, Unit::row));
      if (!actual.typed.empty()) readings.push_back(in_the_runs_order(reading, Unit::line));
    }
    readings.push_back(std::move(reading));
  };
  if (ignore.prompts) add(without_prompts(plain));
  add(std::move(plain));
  for (const Strictness strictness : {Strictness::exact, Strictness::cosmetic}) {
    for (Compared& reading : readings) {
      if (reading.matches(strictness)) return std::move(reading);
    }
  }
  return std::move(readings.front());
}

Compared compared_file(const Case& wanted, const std::string& expected, const std::string& written) {
  Case file{.form = Case::Form::literal, .expected = {.output = expected}, .comparison = wanted.comparison};
  file.comparison.ignore.prompts = file.comparison.ignore.output = false;
  return compared(file, {.output = written});
}

}  // namespace grader
