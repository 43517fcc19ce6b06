#include "suite/test_cases.hpp"

#include "source/file_kinds.hpp"
#include "suite/test_keys.hpp"
#include "text/error.hpp"
#include "text/glob.hpp"
#include "text/unicode.hpp"

namespace grader {

void TestCases::read_set(const Node& node, const Case& defaults, const Files& files) {
  const std::size_t index = suite_.test_sets.size();
  TestSet& set = suite_.test_sets.emplace_back(TestSet{.group = defaults.group});
  (node.key == "student-tests" ? student_tests_form() : tests_form()).read(node, set, files);
  if (index < known_.size()) set.listed = known_[index].listed;
  defaults_.push_back(defaults);
  const auto python = std::ranges::find(suite_.languages, "python", &Language::name);
  if (set.framework == "pytest" && python != suite_.languages.end() && !has(python->modules, "pytest"))
    python->modules.emplace_back("pytest");
  if (!set.is_students()) return;

  std::vector<ListedTest> bugs;
  for (const std::string& given : std::exchange(set.bug_paths, {})) {
    for (const std::string& path : files.list(given).value_or(Strings{given})) {
      if (is_litter(base_name(path)) || (!files.list(path) && !may_be_source(suite_.languages, path)))
        continue;
      bugs.push_back({without_extension(base_name(set.bug_paths.emplace_back(path)))});
    }
  }
  if (bugs.empty() || suite_.reference.empty())
    node.reject(
        "this needs `must-catch: FOLDER` with wrong programs in it, and a `reference:` for the suite");
  set.listed = bugs;
}

void TestCases::read_sets(const Node& map, const Case& defaults, const Files& files) {
  for (const Node& item : map.items) {
    const bool has_several = item.key == "tests" && !item.items.empty() &&
                             item.items.front().kind == Node::Kind::map && item.kind == Node::Kind::list;
    for (const Node* each : has_several ? item.as_list() : std::vector{&item}) {
      if (one_of(item.key, {"tests", "student-tests"})) read_set(*each, defaults, files);
    }
  }
}

void TestCases::note_entry(const Node& entry, const Case& defaults) {
  entry.allow_keys(names_of(keys_for_tests()));
  entries_.push_back({entry, defaults});
}

// An entry in a group takes tests of the whole suite into that group.
Case TestCases::case_for(const ListedTest& test, std::size_t index, const Strings& names,
                         const Files& files) {
  const TestSet& set = suite_.test_sets[index];
  Case wanted = defaults_[index];
  std::vector<const Node*> matching;
  for (Entry& entry : entries_) {
    const std::string& pattern = entry.node.find("test")->as_text();
    const Node* named = entry.node.find("group");
    const std::string& group = named != nullptr ? named->as_text() : entry.defaults.group;
    if ((has(names, pattern) ? pattern != test.name : !names_test(pattern, test.name)) ||
        (!group.empty() && !wanted.group.empty() && group != wanted.group))
      continue;
    if (wanted.group.empty() && !group.empty())
      wanted = suite_.group_called(group) != nullptr ? suite_.group_called(group)->defaults : wanted;
    wanted.hidden = wanted.hidden || entry.defaults.hidden;
    entry.has_matched = true;
    matching.push_back(&entry.node);
  }
  wanted.name = test.number.empty() ? test.name : test.number + " " + test.name;
  if (std::ranges::count(suite_.cases, wanted.name, &Case::name) > 0)
    wanted.name += " (" + wanted.group + ")";
  wanted.points = test.weight.value_or(wanted.points);
  wanted.hidden = wanted.hidden || test.is_hidden;
  for (const Node* node : matching) read_keys(keys_for_tests(), *node, wanted, files);
  return {.name = wanted.name,
          .form = Case::Form::literal,
          .conditions = {wanted.conditions.limits,
                         wanted.conditions.rand,
                         wanted.conditions.clock,
                         {},
                         wanted.conditions.files},
          .points = wanted.points,
          .hint = wanted.hint,
          .hidden = wanted.hidden,
          .snippet = Snippet{Snippet::Kind::test, test.name},
          .test_set = index,
          .group = wanted.group,
          .file = set.file,
          .line = set.line};
}

// A hidden test's source is taken out of the files that public ones run from.
void TestCases::settle_what_is_hidden(std::size_t index) {
  TestSet& set = suite_.test_sets[index];
  if (!set.listed) return;
  for (ListedTest& test : *set.listed) {
    test.is_hidden = std::ranges::any_of(suite_.cases, [&](const Case& each) {
      return each.hidden && each.test_set == index && each.snippet && each.snippet->text == test.name;
    });
  }
  for (const ListedTest& hidden : *set.listed) {
    for (const ListedTest& shown : *set.listed) {
      if (hidden.is_hidden && !shown.is_hidden && !set.is_students() &&
          (hidden.place == shown.place || hidden.last_line == 0))
        fail(
            "{}:{}: the source of hidden test {} cannot be kept apart from that of {}; hide both, or put the "
            "hidden ones in files and a group of their own",
            set.file, set.line, in_quotes(hidden.name, 200), in_quotes(shown.name, 200));
    }
  }
}

void TestCases::add_cases(const Files& files) {
  Strings names;
  for (const TestSet& set : suite_.test_sets) {
    for (const ListedTest& test : set.listed.value_or(std::vector<ListedTest>{})) names.push_back(test.name);
  }
  for (std::size_t i = 0; i < suite_.test_sets.size(); ++i) {
    for (const ListedTest& test : suite_.test_sets[i].listed.value_or(std::vector<ListedTest>{})) {
      Case added = case_for(test, i, names, files);
      if (std::ranges::count(suite_.cases, added.name, &Case::name) > 0)
        fail("{}:{}: duplicate case name {}; rename one of them", added.file, added.line,
             in_quotes(added.name, 200));
      suite_.cases.push_back(std::move(added));
    }
    settle_what_is_hidden(i);
  }
  for (const Entry& entry : entries_) {
    const Node& pattern = *entry.node.find("test");
    if (entry.has_matched) continue;
    names.resize(std::min<std::size_t>(names.size(), 8));
    pattern.reject(
        names.empty() ? "this is about a course's own tests; add `tests:`, or remove it"
                      : fmt::format("no test that is free for this group matches {}; their names are like {}",
                                    in_quotes(pattern.text), visible(join(names, ", "))));
  }
}

}  // namespace grader
