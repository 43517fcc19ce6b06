#include "suite/writer.hpp"

#include <fmt/format.h>

#include "suite/reader.hpp"
#include "suite/tables.hpp"
#include "suite/test_keys.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// The entries `tests` and `student-tests`, for a group or else for the whole suite.
Strings test_entries(const Suite& suite, const std::string& group) {
  Strings entries;
  Strings sets;
  for (const TestSet& set : suite.test_sets) {
    if (set.group != group) continue;
    if (set.is_students()) entries.push_back("student-tests: " + student_tests_form().write(set, {}, {}));
    if (!set.is_students()) sets.push_back(tests_form().write(set, {}, {}));
  }
  if (!sets.empty())
    entries.push_back("tests: " + (sets.size() == 1 ? sets.front() : "[" + join(sets, ", ") + "]"));
  return entries;
}

}  // namespace

std::string case_yaml(const Case& wanted, const Case& defaults, Spot spot) {
  const Strings fields = write_keys(wanted.test_set ? keys_for_tests() : case_keys(), wanted, defaults,
                                    {spot.indent + 2, spot.layout, spot.keeps_types});
  const std::string margin(spot.indent, ' ');
  return spot.layout == Layout::flow ? "{" + join(fields, ", ") + "}"
                                     : margin + "- " + join(fields, "\n  " + margin) + "\n";
}

std::string cases_yaml(const std::vector<Case>& cases, const Case& shared, bool keeps_types) {
  std::string text;
  for (const std::string& setting : write_keys(inherited_keys(), shared, {}, {})) text += setting + "\n";
  text += "cases:\n";
  for (const Case& each : cases)
    text += (&each == cases.data() ? "" : "\n") + case_yaml(each, shared, {2, Layout::block, keeps_types});
  return text;
}

std::string suite_yaml(const Suite& suite, const Languages& bundled) {
  std::string text = fmt::format("format: {}\n", suite_format);
  for (const std::string& setting : write_keys(setting_keys(), suite, {.languages = bundled}, {}))
    text += setting + "\n";
  for (const std::string& entry : test_entries(suite, "")) text += entry + "\n";
  if (!suite.groups.empty()) text += "groups:\n";
  for (const Group& group : suite.groups) {
    Strings entries = write_keys(group_keys(), group, {}, {});
    append(entries, test_entries(suite, group.name));
    text += "  - {" + join(entries, ", ") + "}\n";
  }
  text += cases_yaml(suite.cases, suite.defaults, true);
  // The files that it names need not be in their places yet.
  Files anywhere = files_in_memory({});
  anywhere.find = [](const std::string& path) { return std::optional(path); };
  // Wrong programs are found by listing a folder.
  if (std::ranges::any_of(suite.test_sets, &TestSet::is_students)) return text;
  const Suite reread = read_suite({parse_yaml(text, "the new suite")}, {.languages = bundled}, anywhere);
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    if (reread.cases.at(i).expected.output != suite.cases[i].expected.output ||
        reread.cases.at(i).input != suite.cases[i].input)
      fail("case {} cannot be written as YAML", in_quotes(suite.cases[i].name));
  }
  return text;
}

std::string suite_schema() {
  Strings properties{property_schema("format", "The version of this format.",
                                     fmt::format(R"({{"const": {}}})", suite_format))};
  append(properties, properties_of(setting_keys()));
  append(properties, properties_of(inherited_keys()));
  const std::string cases =
      property_schema("cases", "",
                      R"({"type": ["array", "null"], "items": )" +
                          any_of_schema({object_schema(properties_of(case_keys()), {"name"}),
                                         object_schema(properties_of(keys_for_tests()), {"test"})}) +
                          "}");
  const std::string tests =
      property_schema("tests", "A course's own tests.", one_or_list_schema(tests_form().schema));
  Keys<Case> shared = inherited_keys();
  std::erase_if(shared, [](const Key<Case>& each) { return each.name == "points"; });
  Strings of_a_group = properties_of(group_keys());
  append(of_a_group, properties_of(shared));
  append(of_a_group, Strings{cases, tests,
                             property_schema("student-tests", "Marks a student's own tests.",
                                             student_tests_form().schema)});
  append(properties, Strings{cases, tests});
  properties.push_back(
      property_schema("groups", "Parts of the mark.",
                      R"({"type": "array", "items": )" + object_schema(of_a_group, {"name"}) + "}"));
  return R"({"$schema": "http://json-schema.org/draft-07/schema#", "title": "A grader suite", )" +
         object_schema(properties).substr(1);
}

}  // namespace grader
