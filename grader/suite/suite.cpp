#include "suite/suite.hpp"

#include <fnmatch.h>

#include "dialogue/notation.hpp"
#include "suite/case_reader.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

const Strings setting_keys{"name",      "reference", "starter",         "submission", "language",
                           "languages", "adapt",     "cosmetic-credit", "rules",      "answers"};
const Strings rules_with_subjects{"forbid-include", "require-include", "forbid-call", "require-call"};

Rule read_rule(const Node& name, const Node* details, const Suite& suite) {
  Strings known{"file-name", "header", "no-warnings", "comments", "no-arrays", "no-goto", "no-globals"};
  append(known, rules_with_subjects);
  Rule rule{
      .name = details != nullptr ? details->key : name.as_text(), .deduction = 0, .subjects = {}, .least = 2};
  if (!has(known, rule.name))
    name.reject(fmt::format("unknown rule {}; {}", in_quotes(rule.name), suggest(rule.name, known)));
  const bool needs_subjects = has(rules_with_subjects, rule.name);
  if (details != nullptr && details->kind == Node::Kind::map) {
    details->allow_keys(needs_subjects            ? Strings{"deduct", "names"}
                        : rule.name == "comments" ? Strings{"deduct", "at-least"}
                                                  : Strings{"deduct"});
    if (const Node* deduct = details->find("deduct")) rule.deduction = deduct->as_number(0, 1'000'000);
    if (const Node* names = details->find("names")) rule.subjects = names->as_strings();
    if (const Node* least = details->find("at-least"))
      rule.least = static_cast<std::size_t>(least->as_integer(1, 1000));
  } else if (details != nullptr && needs_subjects) {
    rule.subjects = details->as_strings();
  } else if (details != nullptr && details->kind != Node::Kind::empty && details->text != "true") {
    details->reject(fmt::format("write `{0}: true` or `{0}: {{deduct: 2}}`, or remove the rule", rule.name));
  }
  if (needs_subjects && rule.subjects.empty())
    name.reject(fmt::format("this rule needs names; write `{}: [NAME]`", rule.name));
  if (rule.name == "file-name" && suite.submission.empty())
    name.reject("this rule needs the name to ask for; add `submission: main.cpp`");
  return rule;
}

// A map of rules, or a list in which each is a name or a map.
void read_rules(const Node& node, Suite& suite) {
  if (node.kind == Node::Kind::map) {
    for (const Node& item : node.items) suite.rules.push_back(read_rule(item, &item, suite));
    return;
  }
  for (const Node* item : node.as_list()) {
    if (item->kind == Node::Kind::map) {
      read_rules(*item, suite);
    } else {
      suite.rules.push_back(read_rule(*item, nullptr, suite));
    }
  }
}

AnswerRule read_answer_rule(const Node& node) {
  node.allow_keys({"prompt", "choices", "range"});
  const Node& prompt = node.require("prompt", "'Amount:'");
  if (const auto error = pattern_error(prompt.as_text()))
    prompt.reject(fmt::format("bad regex: {}; mend it (RE2 syntax)", visible(*error)));
  AnswerRule rule{prompt.text, {}, {}};
  if (const Node* choices = node.find("choices")) rule.choices = choices->as_strings();
  if (const Node* range = node.find("range")) {
    constexpr long long largest = 1'000'000'000'000;
    if (range->kind != Node::Kind::list || range->items.size() != 2)
      range->reject("write the lowest and the highest answer, as in `range: [1, 100]`");
    const long long lowest = range->items[0].as_integer(-largest, largest);
    rule.range = {lowest, range->items[1].as_integer(lowest, largest)};
  }
  if (rule.choices.empty() && !rule.range)
    node.reject("this rule gives no answers; add `choices: [y, n]` or `range: [1, 100]`");
  return rule;
}

std::vector<fs::path> read_paths(const Node& node) {
  std::vector<fs::path> paths;
  for (const Node* item : node.as_list()) {
    const fs::path path = fs::path(*node.file).parent_path() / item->as_text();
    std::error_code ignored;
    if (!fs::exists(path, ignored))
      item->reject(fmt::format("there is no file {}; give a path relative to this file",
                               in_quotes(path.string(), 300)));
    paths.push_back(fs::canonical(path));
  }
  return paths;
}

void read_settings(const Node& root, Suite& suite) {
  for (const Node& item : root.items) {
    if (item.key == "name") suite.name = item.as_text();
    if (item.key == "reference") suite.reference = read_paths(item);
    if (item.key == "starter") suite.starter = read_paths(item);
    if (item.key == "submission") suite.submission = item.as_text();
    if (item.key == "languages") read_languages(item, suite.languages, true);
    if (item.key == "adapt") suite.adapt = item.as_bool();
    if (item.key == "cosmetic-credit") suite.cosmetic_credit = item.as_number(0, 1);
  }
  if (const Node* accepted = root.find("language")) {
    Strings known;
    for (const Language& language : suite.languages) known.push_back(language.name);
    for (const Node* item : accepted->as_list()) suite.accepted_languages.push_back(item->as_choice(known));
  }
  if (const Node* rules = root.find("rules")) read_rules(*rules, suite);
  if (const Node* answers = root.find("answers")) {
    for (const Node* item : answers->as_list()) suite.answers.push_back(read_answer_rule(*item));
  }
  read_inherited(root, suite.defaults);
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
  Strings keys{"format", "cases"};
  append(keys, setting_keys);
  append(keys, inherited_keys());
  root.allow_keys(keys);
  for (const Node& item : root.items) {
    if (&root != &main && has(setting_keys, item.key)) {
      item.reject(
          fmt::format("{} is a setting of the whole suite; move it to {}", in_quotes(item.key), *main.file));
    }
  }
}

void read_cases(const Node& root, Suite& suite, std::map<std::string, std::string>& places) {
  const Node* cases = root.find("cases");
  if (cases == nullptr) return;
  Case defaults = suite.defaults;
  read_inherited(root, defaults);
  for (const Node* item : cases->as_list()) {
    const Case& added = suite.cases.emplace_back(read_case(*item, defaults));
    const Node& name = *item->find("name");
    const auto [first, fresh] = places.emplace(added.name, fmt::format("{}:{}", *name.file, name.key_line));
    if (!fresh)
      name.reject(fmt::format("duplicate case name {}, first used at {}; rename one of them",
                              in_quotes(added.name), first->second));
    if (added.form == Case::Form::from_reference && suite.reference.empty()) {
      item->reject(
          "this case does not say what to expect; add `stdout:` or `transcript:`, or give the suite a "
          "`reference:`");
    }
  }
}

fs::path locate(const std::string& given) {
  std::error_code ignored;
  const fs::path bundled = data_folder() / "cases";
  const bool is_bundled = !given.empty() && !contains(given, "/") && !given.starts_with('.') &&
                          fs::is_directory(bundled / given, ignored);
  // A student's own program or project folder may well be called "hilo" too.
  if (is_bundled && !holds_a_suite(given)) return bundled / given;
  if (fs::exists(given, ignored)) return given;
  Strings names;
  for (const fs::path& path : list_folder(bundled)) names.push_back(path.filename());
  fail("there is no suite {}: it is not a folder, a YAML file or a bundled suite; {}", in_quotes(given, 300),
       suggest(base_name(given), names));
}

std::vector<fs::path> files_of(const fs::path& location) {
  if (!fs::is_directory(location)) return {location};
  std::vector<fs::path> files;
  for (const fs::path& path : list_folder(location)) {
    const std::string name = path.filename();
    if (one_of(extension_of(name), {".yaml", ".yml"}) && !name.starts_with('.')) files.push_back(path);
  }
  std::stable_partition(files.begin(), files.end(),
                        [](const fs::path& path) { return lower(path.stem().native()) == "suite"; });
  if (files.empty())
    fail("{}: this folder has no YAML files; add a suite.yaml, or run `grader init`", location.string());
  return files;
}

}  // namespace

bool holds_a_suite(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "suite.yaml", ignored) || fs::exists(folder / "suite.yml", ignored);
}

Suite read_suite(const std::vector<Node>& documents, const fs::path& location) {
  Suite suite;
  suite.location = location;
  suite.languages = bundled_languages();
  const fs::path full = fs::weakly_canonical(fs::absolute(location));
  suite.name = full.stem() == "suite"   ? full.parent_path().filename()
               : fs::is_directory(full) ? full.filename()
                                        : full.stem();
  std::map<std::string, std::string> places;
  for (const Node& root : documents) {
    suite.files.emplace_back(*root.file);
    if (root.kind == Node::Kind::empty) continue;
    check_top_level(root, documents.front());
    if (&root == documents.data()) read_settings(root, suite);
    read_cases(root, suite, places);
  }
  return suite;
}

Suite load_suite_even_if_empty(const std::string& given) {
  const fs::path location = locate(given);
  if (!fs::is_directory(location) && language_of(bundled_languages(), given) != nullptr) {
    fail("{} is a program, not a suite; name the suite first, as in `grader check SUITE {}`", given,
         shell_word(given));
  }
  std::vector<Node> documents;
  for (const fs::path& file : files_of(location)) documents.push_back(load_yaml(file));
  Suite suite = read_suite(documents, location);
  suite.given_as = given;
  return suite;
}

Suite load_suite(const std::string& given) {
  Suite suite = load_suite_even_if_empty(given);
  if (suite.cases.empty())
    fail("{}:1: the suite has no cases; add some under `cases:`, or run `grader record`",
         suite.files.front().string());
  return suite;
}

void select_cases(Suite& suite, const Strings& globs) {
  if (globs.empty()) return;
  Strings names;
  for (const Case& each : suite.cases) names.push_back(each.name);
  Strings chosen;
  for (const std::string& glob : globs) {
    const std::size_t before = chosen.size();
    // A name that holds * or [ still selects just its own case.
    const bool exact = has(names, glob);
    std::ranges::copy_if(names, std::back_inserter(chosen), [&](const std::string& name) {
      return exact ? name == glob : ::fnmatch(glob.c_str(), name.c_str(), 0) == 0;
    });
    if (chosen.size() == before)
      fail("{}: no case matches --case {}; {}", suite.location.string(), in_quotes(glob),
           suggest(glob, names));
  }
  std::erase_if(suite.cases, [&](const Case& each) { return !has(chosen, each.name); });
}

}  // namespace grader
