#include "suite/test_keys.hpp"

#include <climits>

#include "suite/forms.hpp"
#include "suite/tables.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

Strings framework_names() {
  return words_of("pytest unittest doctest junit googletest catch2 doctest-cpp unity");
}

// One key for each framework, which holds its files.
Keys<TestSet> framework_keys(Strings TestSet::*member, const Form<Strings>& names) {
  Keys<TestSet> keys;
  for (const std::string& framework : framework_names()) {
    const auto read = [=](const Node& node, TestSet& set, const Files& files) {
      if (!set.framework.empty())
        node.reject(
            fmt::format("these tests are already for {}; give each framework a group", set.framework));
      if (node.as_list().empty()) node.reject("name the files that hold the tests");
      set.framework = framework;
      names.read(node, set.*member, files);
    };
    const auto write = [=](const TestSet& set, const TestSet&, Spot) {
      return set.framework == framework ? yaml_list(set.*member) : "";
    };
    keys.push_back({framework, "", {read, write, names.schema}});
  }
  return keys;
}

Form<TestSet> command_form() {
  const auto read = [](const Node& node, TestSet& set, const Files& files) {
    if (!set.framework.empty())
      node.reject(fmt::format("the grader runs {} itself; remove one", set.framework));
    forms::words().read(node, set.command, files);
    if (set.command.empty()) node.reject("write the command, as in `run: [make, test]`");
    set.framework = "run";
  };
  const auto write = [](const TestSet& set, const TestSet&, Spot) {
    return set.command.empty() ? "" : yaml_list(set.command);
  };
  return {read, write, forms::words().schema};
}

Form<TestSet> files_form() {
  Form<TestSet> form = key<&TestSet::paths>("", forms::paths()).form;
  form.write = [](const TestSet& set, const TestSet&, Spot) {
    return set.command.empty() || set.paths.empty() ? "" : yaml_list(set.paths);
  };
  return form;
}

Form<Strings> defines_form() {
  const auto read = [](const Node& node) {
    static const RE2 macro(R"([A-Za-z_]\w*(=.*)?)");
    for (const Node* item : node.as_list()) {
      if (!RE2::FullMatch(item->as_text(), macro)) item->reject("write a macro's name, or NAME=VALUE");
    }
    return node.as_strings();
  };
  return forms::plain<Strings>(read, yaml_list, forms::texts().schema);
}

Form<std::vector<ListedTest>> list_form() {
  const Form<ListedTest> one =
      forms::map_of<ListedTest>({key<&ListedTest::name>("name", forms::text()),
                                 key<&ListedTest::place, &Place::file>("file", forms::text()),
                                 key<&ListedTest::place, &Place::line>("line", forms::whole<int>(0, INT_MAX)),
                                 key<&ListedTest::last_line>("last-line", forms::whole<int>(0, INT_MAX))},
                                {"name"});
  const auto read = [one](const Node& node, std::vector<ListedTest>& tests, const Files& files) {
    for (const Node* item : node.as_list()) one.read(*item, tests.emplace_back(), files);
  };
  const auto write = [one](const std::vector<ListedTest>& tests, const std::vector<ListedTest>&, Spot spot) {
    Strings items;
    for (const ListedTest& each : tests) items.push_back(one.write(each, {}, spot));
    return "[" + join(items, ", ") + "]";
  };
  return {read, write, R"({"type": "array", "items": )" + one.schema + "}"};
}

Form<TestSet> with_a_framework(const Keys<TestSet>& keys) {
  Form<TestSet> form = forms::map_of(keys);
  form.read = [read = form.read](const Node& node, TestSet& set, const Files& files) {
    if (node.kind != Node::Kind::map)
      node.reject(fmt::format("name the framework too, as in `{}: {{pytest: [test_bank.py]}}`", node.key));
    read(node, set, files);
    std::tie(set.file, set.line) = std::pair(*node.file, node.key.empty() ? node.line : node.key_line);
    if (set.framework.empty()) node.reject("name the framework: one of " + join(framework_names(), ", "));
    if (!set.report.empty() && (set.command.empty() || !stays_inside(set.report)))
      node.reject("`report` is a file that the `run` command writes in its own folder");
  };
  return form;
}

}  // namespace

const Form<TestSet>& tests_form() {
  static const Form<TestSet> form = [] {
    Keys<TestSet> keys = framework_keys(&TestSet::paths, forms::paths());
    append(
        keys,
        Keys<TestSet>{
            {"run", "Any other runner's command.", command_form()},
            key<&TestSet::report>("report", forms::text(), "Its JUnit XML or TAP. The default is stdout."),
            {"files", "More files that the tests need.", files_form()},
            key<&TestSet::defines>("define", defines_form(), "Macros for tests in C or C++."),
            key<&TestSet::runs_skipped>("run-skipped", forms::truth(),
                                        "Whether tests that are marked to be skipped run too."),
            key<&TestSet::left_out>("leave-out", forms::texts(), "Tests that are no cases."),
            key<&TestSet::listed>("list", forms::maybe(list_form()), "The tests, where no reference is.")});
    return with_a_framework(keys);
  }();
  return form;
}

const Form<TestSet>& student_tests_form() {
  static const Form<TestSet> form = [] {
    Keys<TestSet> keys = framework_keys(&TestSet::students_files, forms::texts());
    keys.push_back(key<&TestSet::bug_paths>("must-catch", forms::paths(), "A folder of wrong programs."));
    return with_a_framework(keys);
  }();
  return form;
}

const Keys<Case>& keys_for_tests() {
  static const Keys<Case> keys = [] {
    Keys<Case> chosen = case_keys();
    std::erase_if(chosen, [](const Key<Case>& each) {
      return !one_of(each.name,
                     {"name", "points", "hidden", "hint", "rand", "clock", "limits", "files", "group"});
    });
    const auto write = [](const Case& wanted, const Case&, Spot) {
      return wanted.snippet ? yaml_scalar(wanted.snippet->text) : "";
    };
    chosen.insert(chosen.begin(), {"test",
                                   "A test's name, where * stands for any text.",
                                   {[](const Node&, Case&, const Files&) {}, write, forms::text().schema}});
    return chosen;
  }();
  return keys;
}

}  // namespace grader
