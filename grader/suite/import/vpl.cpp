#include <fmt/format.h>
#include <re2/re2.h>

#include <boost/program_options/parsers.hpp>
#include <map>

#include "suite/import/import.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// VPL's default grade, of which percentages and equal shares are taken.
constexpr double whole_grade = 10;

struct VplCase {
  std::map<std::string, std::string> values;
  std::string input;
  Strings outputs;
};

std::string key_of(std::string_view line) {
  std::string key = contains(line, "=") ? lower(line.substr(0, line.find('='))) : "";
  std::erase_if(key, [](char c) { return !is_letter(c); });
  return key;
}

// The first is what stands before any `case`, and holds defaults.
std::vector<VplCase> parse(std::string_view text) {
  std::vector<VplCase> cases(1);
  std::map<std::string, std::string> end_marks;
  std::string open;
  for (const std::string& line : lines_of(replace_all(text, "\r", ""))) {
    const std::string key = key_of(line);
    const auto text_so_far = [&]() -> std::string& {
      return open == "input" ? cases.back().input : cases.back().outputs.back();
    };
    if (!open.empty() && !end_marks[open].empty()) {
      const std::size_t mark = line.find(end_marks[open]);
      text_so_far() += mark == std::string::npos ? line + "\n" : line.substr(0, mark);
      if (mark != std::string::npos) end_marks.erase(std::exchange(open, ""));
      continue;
    }
    if (!open.empty() && !one_of(key, {"output", "gradereduction", "case"}) &&
        !(key == "input" && open == "output")) {
      text_so_far() += line + "\n";
      continue;
    }
    open = one_of(key, {"input", "output"}) ? key : "";
    const std::string value = line.substr(line.find('=') + 1);
    if (key == "case") cases.push_back({cases.front().values, cases.front().input, {}});
    if (key == "input") cases.back().input = value + "\n";
    if (key == "output") cases.back().outputs.push_back(value + "\n");
    if (key == "inputend" || key == "multilineend") end_marks["input"] = trim(value);
    if (key == "outputend") end_marks["output"] = trim(value);
    if (!key.empty() && open.empty() && !trim(line).starts_with('#')) cases.back().values[key] = trim(value);
  }
  return cases;
}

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
  return builder.hole("[^0-9]*").form;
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
  const bool all_numbers = !words.empty() && std::ranges::all_of(words, [](const std::string& word) {
    return number_length(word) == word.size();
  });
  return all_numbers ? numbers_form(words, starred) : words_form(output);
}

void set_expectation(const VplCase& given, Import& import) {
  Case& added = import.cases.back();
  if (given.outputs.empty()) return import.expect(std::string(anything));
  std::vector<Reading> forms;
  Strings regexes;
  for (const std::string& output : given.outputs)
    regexes.push_back(forms.emplace_back(form_of(output)).regex);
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

void add_case(VplCase given, double share, Import& import) {
  auto& values = given.values;
  Case& added = import.add(values["case"], lines_of(given.input));
  added.comparison.ignore.carriage_returns = true;
  added.hint = values["failmessage"];
  added.conditions.args = boost::program_options::split_unix(values["programarguments"], " \t", "'\"", "");
  const std::string& reduction = values["gradereduction"];
  const auto amount = parse_number<double>(trim(replace_all(reduction, "%", "")));
  added.points = !amount ? share : std::abs(contains(reduction, "%") ? *amount * whole_grade / 100 : *amount);
  if (const auto seconds = parse_number<double>(values["timelimit"]))
    added.conditions.limits.time = static_cast<Milliseconds>(std::clamp(*seconds, 0.1, 3600.0) * 1000);
  if (const auto code = parse_number<int>(values["expectedexitcode"]); code && *code > -256 && *code < 256) {
    if (*code < 0 || given.outputs.empty()) added.exit_code = std::abs(*code);
    if (!added.exit_code)
      import.lose(fmt::format(
          "In VPL, case {} also passed on exit status {} whatever its output; here the output decides.",
          in_quotes(added.name), *code));
  }
  for (const auto& [key, words] :
       {std::pair{"programtorun", "program to run"}, std::pair{"variation", "variation"}}) {
    if (!values[key].empty())
      import.lose(fmt::format("The `{}` of case {} is not kept.", words, in_quotes(added.name)));
  }
  set_expectation(given, import);
}

Import import_vpl(const ImportSource& source) {
  Import import{"VPL", {}, {}};
  const std::vector<VplCase> cases = parse(source.text);
  const bool weighted =
      std::ranges::any_of(cases, [](const VplCase& each) { return each.values.contains("gradereduction"); });
  for (std::size_t i = 1; i < cases.size(); ++i)
    add_case(cases[i], weighted ? whole_grade / static_cast<double>(cases.size() - 1) : 1, import);
  if (import.cases.empty()) return import;
  if (weighted)
    import.lose(
        "Each grade reduction, out of a grade of 10, became its case's points. The total is their sum, which "
        "may not be 10.");
  import.lose(
      "VPL mixes stderr in, and also accepts a match of only what follows the last input; here the whole of "
      "stdout is compared.");
  return import;
}

}  // namespace

Importer vpl_importer() {
  return {"a vpl_evaluate.cases",
          {"vpl_evaluate.cases"},
          [](const ImportSource& source) { return !source.is_folder; },
          import_vpl};
}

}  // namespace grader
