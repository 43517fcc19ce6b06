#include "suite/import/vpl_outputs.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "text/unicode.hpp"

namespace grader {
namespace {

// One way for the output to be right: as notation, and as a regex for when there are several.
struct Reading {
  std::string notation;
  std::string regex;
  bool numbers = false;
  bool words = false;
};

class FormBuilder {
 public:
  FormBuilder& text(std::string_view literal) {
    form.notation += literal_notation(literal);
    form.regex += replace_all(RE2::QuoteMeta(std::string(literal)), "\\\n", "\\n");
    return *this;
  }
  FormBuilder& hole(std::string_view pattern) {
    form.notation += fmt::format("{{{{{}}}}}", pattern);
    form.regex += fmt::format("(?:{})", pattern);
    return *this;
  }
  Reading form;
};

Reading numbers_form(const Strings& numbers, bool only_the_last) {
  FormBuilder builder;
  builder.form.numbers = true;
  for (const std::string& number : numbers) {
    // What comes between must not take a minus sign, or part of a number, for itself.
    const bool first = &number == numbers.data();
    const std::string gap = first && only_the_last ? "(?s:.*)[^0-9.-]" : "[^0-9]*[^0-9.-]";
    builder.hole(first || number.starts_with('-') ? "(?:" + gap + ")?" : gap).text(number);
  }
  return builder.hole(numbers.empty() && only_the_last ? "(?s:.*)" : "[^0-9]*").form;
}

Reading words_form(std::string text) {
  constexpr std::string_view gap = R"([^A-Za-z0-9\x{80}-\x{10FFFF}])";
  std::ranges::replace_if(
      text, [](char c) { return is_ascii(c) && !is_alphanumeric(c); }, ' ');
  FormBuilder builder;
  builder.form.words = true;
  builder.hole(fmt::format("(?s:.*{})?", gap));
  const Strings words = words_of(text);
  for (const std::string& word : words)
    builder.text(word).hole(fmt::format("{}{}", gap, &word == &words.back() ? "*" : "+"));
  if (words.empty()) builder.hole("(?s:.*)");
  builder.form.regex = "(?i:" + builder.form.regex + ")";
  return builder.form;
}

Reading form_of(const std::string& output) {
  static const RE2 regex_form(R"((?s)/(.*)/([im ]*))");
  std::string_view text = trim(output);
  const bool starred = text.starts_with('*');
  if (starred) text = trim(text.substr(1));
  if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) {
    FormBuilder builder;
    if (starred) builder.hole("(?s:.*)");
    return builder.text(text.substr(1, text.size() - 2)).hole("\\n?").form;
  }
  std::string regex;
  std::string flags;
  if (!starred && RE2::FullMatch(std::string(text), regex_form, &regex, &flags)) {
    const std::string mode =
        std::string(contains(flags, "i") ? "i" : "") + (contains(flags, "m") ? "m" : "s");
    return {search_notation(regex, mode),
            fmt::format("(?s:.*)(?{}:{})(?s:.*)", mode, replace_all(regex, "\n", "\\n"))};
  }
  const Strings words = words_of(text);
  const bool all_numbers =
      std::ranges::all_of(words, [](const std::string& word) { return number_length(word) == word.size(); });
  return all_numbers ? numbers_form(words, starred) : words_form(output);
}

}  // namespace

void expect_as_vpl_does(const Strings& outputs, Import& import) {
  Case& added = import.cases.back();
  if (outputs.empty()) return import.expect(std::string(anything));
  std::vector<Reading> forms;
  Strings regexes;
  for (const std::string& output : outputs) {
    regexes.push_back(forms.emplace_back(form_of(output)).regex);
    if (trim(output).starts_with('/') && contains(output, "\\d"))
      import.lose(
          fmt::format("In case {}, \\d is a digit here; in VPL it is the letter d.", in_quotes(added.name)));
  }
  if (forms.size() == 1) {
    added.comparison.ignore.letter_case = forms.front().words;
    if (forms.front().numbers) added.comparison.tolerance = Tolerance{0, 0.0001, true};
    return import.expect(forms.front().notation);
  }
  if (std::ranges::any_of(forms,
                          [](const Reading& form) { return form.numbers && contains(form.regex, "\\."); })) {
    import.lose(fmt::format("Case {} has several outputs, so its decimals must be written exactly.",
                            in_quotes(added.name)));
  }
  import.expect("{{(?:" + join(regexes, "|") + ")}}");
}

}  // namespace grader
