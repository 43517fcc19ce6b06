#include "suite/reader.hpp"

#include <fmt/format.h>

#include <climits>
#include <map>

#include "suite/groups.hpp"
#include "suite/notation.hpp"
#include "suite/tables.hpp"
#include "suite/test_cases.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

void forget_player(Case& wanted) {
  wanted.player.clear();
  wanted.with = Case{}.with;
}

Case read_case(const Node& map, Case wanted, const Files& files) {
  static const Strings known = names_of(case_keys());
  map.allow_keys(known);
  const Node& name = map.require("name", "first");
  if (trim(name.as_text()).empty() || contains(name.text, "\n"))
    name.reject("a case's name must be one line of text; check its quotes");
  const bool has_transcript = map.find("transcript") != nullptr;
  for (const Node& item : map.items) {
    if (has_transcript && one_of(item.key, {"input", "stdin", "stdout", "contains"}))
      item.reject("a transcript already holds the input and the output; remove this key, or the transcript");
    if (!has_transcript && item.key == "more-input")
      item.reject("this goes with a transcript; add these lines to `input`");
    if ((item.key == "stdin" && map.find("input") != nullptr) ||
        (item.key == "code" && map.find("call") != nullptr))
      item.reject(fmt::format("a case has either `{}` or `{}`; remove one",
                              item.key == "code" ? "call" : "input", item.key));
    if (item.key == "contains" && map.find("stdout") != nullptr)
      item.reject("a case has either `stdout` or `contains`; remove one");
    if (item.key == "returns" && (map.find("call") == nullptr || map.find("raises") != nullptr))
      item.reject("`returns` is the value of a `call` that raises nothing; add the call, or remove this");
    if (item.key == "raises" && map.find("call") == nullptr && map.find("code") == nullptr)
      item.reject("this goes with `call` or `code`; for a whole program, write `may-raise: true`");
  }
  wanted.file = *map.file;
  wanted.line = map.line;
  read_keys(case_keys(), map, wanted, files);
  // A case that says what to expect has no use for the player of its suite.
  const bool expects = wanted.form != Case::Form::from_reference || wanted.is_call();
  if (const Node* player = map.find("player"); player != nullptr && expects)
    player->reject("a player takes the place of `transcript`, `stdout` and `call`; remove one");
  if (const Node* with = map.find("with"); with != nullptr && (expects || wanted.player.empty()))
    with->reject("this is for a `player`; add one, or remove this");
  if (expects) forget_player(wanted);
  if (!wanted.player.empty()) wanted.form = Case::Form::played;
  const Ignore& ignore = wanted.comparison.ignore;
  if (const Node* texts = map.find("contains"); texts != nullptr && ignore.output)
    texts->reject(
        "with `ignore: [output]` these would never be looked for; remove this, or give the case another "
        "`ignore`");
  if (ignore.prompts && wanted.is_bulk())
    map.reject(
        "so many lines are typed all at once, and then no prompt can be told; give this case an `ignore` "
        "without `prompts`");
  if (wanted.expected.holes.empty() && wanted.expected.output.size() > wanted.conditions.limits.output) {
    map.reject(
        fmt::format("the expected output is over the output limit of {}, so no program could pass; raise "
                    "`limits: {{output: ...}}`",
                    size_text(wanted.conditions.limits.output)));
  }
  return wanted;
}

void check_top_level(const Node& root, const Node& main) {
  if (root.kind != Node::Kind::map)
    root.reject("this is not a suite; it must start with keys such as `cases:`");
  // Before the keys, because a newer format will have keys that we do not know.
  if (const Node* format = root.find("format");
      format != nullptr && format->as_integer(1, INT_MAX) > suite_format) {
    format->reject(
        fmt::format("this suite has format {}, and this grader reads up to {}; install a newer grader",
                    format->text, suite_format));
  }
  const Strings settings = names_of(setting_keys());
  Strings keys{"format", "cases", "groups", "tests"};
  append(keys, settings);
  append(keys, names_of(inherited_keys()));
  root.allow_keys(keys);
  for (const Node& item : root.items) {
    if (&root != &main && has(settings, item.key))
      item.reject(
          fmt::format("{} is a setting of the whole suite; move it to {}", in_quotes(item.key), *main.file));
  }
}

void read_cases(const Node& list, const Case& defaults, const Files& files, Suite& suite,
                std::map<std::string, std::string>& places, TestCases& tests) {
  for (const Node* item : list.as_list()) {
    if (item->find("test") != nullptr) {
      tests.note_entry(*item, defaults);
      continue;
    }
    Case& added = suite.cases.emplace_back(read_case(*item, defaults, files));
    const Node& name = *item->find("name");
    const auto [first, fresh] = places.emplace(added.name, fmt::format("{}:{}", *name.file, name.key_line));
    if (!fresh)
      name.reject(fmt::format("duplicate case name {}, first used at {}; rename one of them",
                              in_quotes(added.name), first->second));
    // A call that says nothing else is there for its value.
    const bool needs_no_output =
        added.comparison.ignore.output &&
        (!added.is_call() || (suite.reference.empty() && (added.exit_code || !added.expected_files.empty())));
    if (added.form != Case::Form::from_reference || (!suite.reference.empty() && !needs_no_output)) continue;
    const bool asserts = added.snippet && !added.is_call() && contains(added.snippet->text, "assert");
    if (!added.returns && added.raises.empty() && !asserts && !needs_no_output)
      item->reject(
          fmt::format("this case does not say what to expect; add {}, or give the suite a `reference:`",
                      added.is_call() ? "`returns:`" : "`stdout:` or `transcript:`"));
    added.form = Case::Form::any_output;
    added.expected = parse_notation("{{(?s:.*)}}");
  }
}

// A group's `points` are its own, and not those of each of its cases.
void read_group(Node map, Case defaults, const Files& files, Suite& suite,
                std::map<std::string, std::string>& places, TestCases& tests) {
  Strings known = names_of(group_keys());
  append(known, Strings{"cases", "tests", "student-tests"});
  append(known, names_of(inherited_keys()));
  map.allow_keys(known);
  const Node& name = map.require("name", "functions");
  if (trim(name.as_text()).empty() || contains(name.text, "\n"))
    name.reject("a group's name must be one line of text; check its quotes");
  if (const Group* first = suite.group_called(name.text))
    name.reject(fmt::format("duplicate group name {}, first used at {}:{}; rename one of them",
                            in_quotes(name.text), first->file, first->line));
  Group& group = suite.groups.emplace_back(Group{.file = *map.file, .line = map.line});
  read_keys(group_keys(), map, group, files);
  std::erase_if(map.items, [](const Node& item) { return item.key == "points"; });
  read_keys(inherited_keys(), map, defaults, files);
  defaults.group = group.name;
  group.defaults = defaults;
  tests.read_sets(map, defaults, files);
  if (const Node* cases = map.find("cases")) read_cases(*cases, defaults, files, suite, places, tests);
}

void scale_to_total(const Node& root, Suite& suite) {
  const Rubric& rubric = suite.rubric;
  double points = 0;
  for (const Case& each : suite.cases) points += each.points * each.weight;
  const double for_cases = rubric.total ? *rubric.total - rubric.manual_points() : points;
  const Node* at = root.find("total") != nullptr ? root.find("total") : root.find("manual");
  if (for_cases < 0 || rubric.total == 0.0)
    (at != nullptr ? *at : root)
        .reject(fmt::format("the total must be above 0, and at least the {} manual points; raise it",
                            number_text(rubric.manual_points())));
  if (for_cases > 0 && points == 0 && !suite.cases.empty())
    (at != nullptr ? *at : root)
        .reject("no case has points, so none can be scaled to the total; give them some");
  for (Case& each : suite.cases) each.scale = points > 0 ? for_cases / points : 1;
}

}  // namespace

Suite with_rubric(const Node& root, Suite suite) {
  if (root.kind != Node::Kind::map)
    root.reject("this is not a rubric; it must have keys such as `total: 100`");
  Keys<Suite> keys = rubric_keys();
  keys.push_back(*std::ranges::find(setting_keys(), "rules", &Key<Suite>::name));
  Strings names = names_of(keys);
  names.emplace_back("format");
  root.allow_keys(names);
  check_top_level(root, root);
  read_keys(keys, root, suite, files_in_memory({}));
  scale_to_total(root, suite);
  return suite;
}

Suite read_suite(const std::vector<Node>& documents, Suite suite, const Files& files) {
  std::map<std::string, std::string> places;
  TestCases tests(suite);
  for (const Node& root : documents) {
    suite.files.push_back(*root.file);
    if (root.kind == Node::Kind::empty) continue;
    check_top_level(root, documents.front());
    const bool is_main = &root == documents.data();
    if (is_main) read_keys(setting_keys(), root, suite, files);
    Case defaults = suite.defaults;
    read_keys(inherited_keys(), root, defaults, files);
    if (is_main) suite.defaults = defaults;
    tests.read_sets(root, defaults, files);
    for (const Node& item : root.items) {
      if (item.key == "cases") read_cases(item, defaults, files, suite, places, tests);
      for (const Node* group : item.key == "groups" ? item.as_list() : std::vector<const Node*>{})
        read_group(*group, defaults, files, suite, places, tests);
    }
  }
  // A new case has a dialogue of its own.
  forget_player(suite.defaults);
  for (Group& group : suite.groups) forget_player(group.defaults);
  if (!suite.has_listed_its_tests()) return suite;
  tests.add_cases(files);
  settle_groups(suite);
  scale_to_total(documents.front(), suite);
  return suite;
}

}  // namespace grader
