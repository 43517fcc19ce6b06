#include <fmt/format.h>

#include <boost/program_options/parsers.hpp>
#include <cmath>

#include "suite/import/vpl_file.hpp"
#include "suite/import/vpl_outputs.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// VPL's default grade, of which percentages and equal shares are taken.
constexpr double whole_grade = 10;

std::string value_in(const VplCase& given, const std::string& key) {
  return given.values.contains(key) ? given.values.at(key) : "";
}

// A student has one variation, and is given only its cases and those that have none.
std::vector<VplCase> of_one_variation(std::vector<VplCase> cases, const ImportSource& source,
                                      Import& import) {
  Strings all;
  for (const VplCase& each : cases) {
    if (const std::string name = lower(value_in(each, "variation")); !name.empty() && !has(all, name))
      all.push_back(name);
  }
  const std::string wanted = lower(source.options.variation);
  if (!wanted.empty() && !has(all, wanted))
    fail("{}:1: no case has the variation {}; {}", source.path, in_quotes(wanted),
         all.empty() ? "leave out --variation" : suggest(wanted, all));
  if (all.size() < 2) return cases;
  const std::string kept = wanted.empty() ? all.front() : wanted;
  std::erase_if(cases, [&](const VplCase& each) {
    return !one_of(lower(value_in(each, "variation")), {"", kept});
  });
  std::erase(all, kept);
  import.lose(fmt::format("This suite is for the variation {}. Make one for each other with --variation: {}.",
                          in_quotes(kept), join(all, ", ")));
  return cases;
}

std::optional<double> reduction_of(const VplCase& given) {
  const std::string text = value_in(given, "gradereduction");
  if (!given.values.contains("gradereduction")) return std::nullopt;
  const double amount = parse_number<double>(text.substr(0, number_length(text))).value_or(0);
  return std::clamp(text.ends_with('%') ? amount * whole_grade / 100 : amount, 0.0, 1e6);
}

void add_case(const VplCase& given, double share, Import& import) {
  Case& added = import.add(value_in(given, "case"), lines_of(given.input));
  if (!given.input.empty() && !given.input.ends_with('\n')) added.exact_input = given.input;
  added.comparison.ignore.carriage_returns = true;
  added.hint = value_in(given, "failmessage");
  added.conditions.args =
      boost::program_options::split_unix(value_in(given, "programarguments"), " \t", "'\"", "");
  added.points = reduction_of(given).value_or(share);
  if (const auto seconds = parse_number<double>(value_in(given, "timelimit")); seconds > 0.0)
    added.conditions.limits.time = static_cast<Milliseconds>(std::clamp(*seconds, 0.1, 3600.0) * 1000);
  if (const std::string other = value_in(given, "programtorun");
      !other.empty() && base_name(other) != "vpl_test")
    return import.leave_out(fmt::format("it runs {}, not the student's program", in_quotes(other)));
  const auto code = parse_number<int>(value_in(given, "expectedexitcode"));
  if (code && *code > -256 && *code < 256 && (*code < 0 || given.outputs.empty()))
    added.exit_code = std::abs(*code);
  else if (given.outputs.empty())
    return import.leave_out("it has no output, so in VPL every program fails it");
  else if (code)
    import.lose(fmt::format(
        "In VPL, case {} also passed on exit status {} whatever its output; here the output decides.",
        in_quotes(added.name), *code));
  for (const auto& [key, value] : given.values) {
    if ((key.ends_with("message") && key != "failmessage") || key.ends_with("mark") ||
        key == "casetitleformat")
      import.lose("Of the messages, marks and titles, only the fail message is kept, as the case's hint.");
  }
  expect_as_vpl_does(given.outputs, import);
}

// VPL takes each failed case's reduction from the full grade. Points do the same only if they add up to it.
void settle_reductions(bool are_percentages, Import& import) {
  if (import.cases.size() > 1 &&
      std::ranges::all_of(import.cases, [](const Case& each) { return each.points >= whole_grade; })) {
    import.groups.push_back({.name = "the cases", .points = whole_grade, .all_or_nothing = true});
    for (Case& each : import.cases)
      std::tie(each.group, each.points) = std::pair(import.groups.back().name, 1);
    if (!are_percentages)
      import.lose(
          "Out of a grade of 10, any one grade reduction takes it all. If yours is higher, give the cases "
          "`points:` instead of a group.");
    return;
  }
  double sum = 0;
  for (const Case& each : import.cases) sum += each.points;
  if (are_percentages && std::abs(sum - whole_grade) < 0.01) return;
  import.lose(
      fmt::format("Each grade reduction became its case's points, with 100% as 10. They add up to {}. VPL "
                  "takes them from the activity's full grade, "
                  "so marks are the same here only if that is {} too.",
                  number_text(sum), number_text(sum)));
}

Import import_vpl(const ImportSource& source) {
  Import import{"VPL"};
  const VplFile file = read_vpl_file(source.text);
  if (file.cases.empty()) return import;
  if (file.is_ambiguous)
    import.lose(file.is_for_giotes
                    ? "VPL's two evaluators read this file in different ways. It was read as GIOTES does; "
                      "for the default one, put `input end =` first."
                    : "VPL's two evaluators read this file in different ways. It was read as the default one "
                      "does, which keeps a space after `input =`; for GIOTES, put `multiline end =` first.");
  const Strings lines = lines_of(source.text);
  for (const int line : file.unread)
    import.lose(fmt::format("{}:{}: {} is no known key, and was passed over.", source.path, line,
                            in_quotes(trim(lines.at(static_cast<std::size_t>(line - 1))))));
  const std::vector<VplCase> cases = of_one_variation(file.cases, source, import);
  const bool is_weighted =
      std::ranges::any_of(cases, [](const VplCase& each) { return reduction_of(each).has_value(); });
  for (const VplCase& each : cases)
    add_case(each, is_weighted ? whole_grade / static_cast<double>(cases.size()) : 1, import);
  const auto is_a_percentage = [](const VplCase& each) {
    return !reduction_of(each) || value_in(each, "gradereduction").ends_with('%');
  };
  if (is_weighted) settle_reductions(std::ranges::all_of(cases, is_a_percentage), import);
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
