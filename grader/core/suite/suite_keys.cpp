#include <fmt/format.h>
#include <re2/re2.h>

#include <map>

#include "rules/rules.hpp"
#include "source/source_file.hpp"
#include "suite/forms.hpp"
#include "suite/tables.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Each item on a line of its own.
std::string block_of(const Strings& items) { return items.empty() ? "" : "\n  " + join(items, "\n  "); }

Strings language_names(const Languages& languages) {
  Strings names;
  for (const Language& language : languages) names.push_back(language.name);
  return names;
}

Form<Languages> languages_form() {
  using namespace forms;
  const Form<Language> one = map_of<Language>({
      key<&Language::extensions>("extensions", words()),
      key<&Language::headers>("headers", words()),
      key<&Language::compiler>("compiler", text()),
      key<&Language::flags>("flags", words()),
      key<&Language::warnings>("warnings", words()),
      key<&Language::build>("build", words()),
      key<&Language::run>("run", words()),
      key<&Language::syntax, &Syntax::line_comment>("line-comment", text()),
      key<&Language::syntax, &Syntax::blocks>("blocks", enumerated<Syntax::Blocks>({"braces", "indented"})),
      key<&Language::main_marker>("main-marker", text()),
      key<&Language::own_random>("own-random", texts()),
      key<&Language::needs_terminal>("terminal", truth()),
      key<&Language::terminal_marker>("terminal-marker", text()),
      key<&Language::reserves_memory>("reserves-memory", truth()),
  });
  const auto read = [one](const Node& map, Languages& languages, const Files& files) {
    for (const Node& item : map.as_map()) {
      const Strings known = language_names(languages);
      if (!has(known, item.key))
        languages.push_back({.name = item.key, .syntax = {.blocks = Syntax::Blocks::braces}});
      Language& language = *std::ranges::find(languages, item.key, &Language::name);
      one.read(item, language, files);
      language.customised = true;
      if (language.is_linked())
        std::tie(language.imports, language.needs_entry) = std::pair(Imports::headers, true);
      if (language.extensions.empty() || (language.run.empty() && language.compiler.empty()))
        item.reject("a new language needs `extensions`, and `run` or `compiler`; to change a known one, " +
                    suggest(item.key, known));
    }
  };
  const auto write = [one](const Languages& languages, const Languages& bundled, Spot spot) {
    Strings items;
    for (const Language& language : languages) {
      const auto base = std::ranges::find(bundled, language.name, &Language::name);
      if (language.customised)
        items.push_back(yaml_scalar(language.name) + ": " +
                        one.write(language, base == bundled.end() ? Language{} : *base, spot));
    }
    return block_of(items);
  };
  return {read, write, R"({"type": "object", "additionalProperties": )" + one.schema + "}"};
}

Form<Suite> accepted_form() {
  Form<Suite> form = key<&Suite::accepted_languages>("", forms::texts()).form;
  form.read = [](const Node& node, Suite& suite, const Files&) {
    for (const Node* item : node.as_list())
      suite.accepted_languages.push_back(item->as_choice(language_names(suite.languages)));
  };
  return form;
}

Form<Suite> requirements_form() {
  const auto read = [](const Node& map, Suite& suite, const Files&) {
    static const RE2 version(R"(\d+(\.\d+){0,2})");
    static const RE2 module(R"([\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)*)");
    Strings names = language_names(suite.languages);
    names.emplace_back("modules");
    map.allow_keys(names);
    Requirements& asked = suite.requirements = {.file = *map.file, .line = map.key_line};
    for (const Node& item : map.as_map()) {
      for (const Node* name : item.key == "modules" ? item.as_list() : std::vector<const Node*>{}) {
        if (!RE2::FullMatch(asked.modules.emplace_back(name->as_text()), module))
          name->reject("write the name that follows `import`, as in `modules: [numpy, sklearn]`");
      }
      if (item.key != "modules" && !RE2::FullMatch(asked.versions[item.key] = item.as_text(), version))
        item.reject("write just the least version, as in `java: 17` or `python: \"3.11\"`");
    }
    for (Language& each : suite.languages)
      each.modules = each.imports == Imports::modules ? asked.modules : Strings{};
  };
  const auto write = [](const Suite& suite, const Suite&, Spot spot) {
    Strings items;
    for (const auto& [language, least] : suite.requirements.versions)
      items.push_back(fmt::format("{}: \"{}\"", yaml_scalar(language), least));
    if (!suite.requirements.modules.empty())
      items.push_back("modules: " + forms::texts().write(suite.requirements.modules, {}, spot));
    return items.empty() ? "" : "{" + join(items, ", ") + "}";
  };
  return {read, write,
          R"({"type": "object", "additionalProperties": {"type": ["string", "number"]}, "properties": {)" +
              property_schema("modules", "", forms::texts().schema) + "}}"};
}

Form<std::string> code_page_form() {
  Form<std::string> form = forms::choice(source_code_pages());
  form.read = [](const Node& node, std::string& page, const Files&) {
    const auto found = std::ranges::find(source_code_pages(), lower(node.as_text()), lower);
    page = found != source_code_pages().end() ? *found : node.as_choice(source_code_pages());
  };
  return form;
}

Form<std::map<std::string, std::string>> patterns_form() {
  using Patterns = std::map<std::string, std::string>;
  const auto read = [](const Node& map, Patterns& patterns, const Files& files) {
    for (const Node& item : map.as_map()) forms::regex().read(item, patterns[item.key], files);
  };
  return {read, forms::contents().write,
          R"({"type": "object", "additionalProperties": )" + forms::regex().schema + "}"};
}

Form<Rule> details_form(const RuleKind& kind) {
  Keys<Rule> keys{
      key<&Rule::deduction>("deduct", forms::number(0, 1'000'000)),
      key<&Rule::subjects>("names", forms::texts()),
      key<&Rule::least>("at-least", forms::whole<std::size_t>(1, 1000)),
      key<&Rule::subjects>("signatures", forms::texts()),
      key<&Rule::most>("at-most", forms::whole<std::size_t>(1, 100'000)),
      key<&Rule::counts_reachable>("reachable", forms::truth()),
      key<&Rule::within>("in", forms::texts()),
      key<&Rule::task_words>("task-words", forms::texts()),
      key<&Rule::patterns>("patterns", patterns_form()),
  };
  std::erase_if(
      keys, [&](const Key<Rule>& each) { return each.name != "deduct" && !has(kind.options, each.name); });
  return forms::map_of(keys);
}

// `entry` is a bare name, or a key of a map with its details.
Rule read_rule(const Node& entry, bool is_bare, Rule rule, const Suite& suite, const Files& files) {
  rule.name = is_bare ? entry.as_text() : entry.key;
  rule.file = *entry.file;
  rule.line = is_bare ? entry.line : entry.key_line;
  const RuleKind* kind = rule_kind(rule.name);
  if (kind == nullptr) {
    Strings known;
    for (const RuleKind& each : rule_kinds()) known.push_back(each.name);
    entry.reject(fmt::format("unknown rule {}; {}", in_quotes(rule.name), suggest(rule.name, known)));
  }
  const bool needs_names = kind->needs_subjects();
  if (entry.kind == Node::Kind::map) {
    details_form(*kind).read(entry, rule, files);
  } else if (!is_bare && needs_names) {
    rule.subjects = entry.as_strings();
  } else if (!is_bare && entry.kind != Node::Kind::empty && entry.text != "true") {
    for (const std::string bound : {"at-least", "at-most"}) {
      if (has(kind->options, bound) && parse_number<int>(entry.text))
        entry.reject(fmt::format("write `{}: {{{}: {}}}`", rule.name, bound, entry.text));
    }
    entry.reject(fmt::format("write `{0}: true` or `{0}: {{deduct: 2}}`, or remove the rule", rule.name));
  }
  if (needs_names && rule.subjects.empty())
    entry.reject(fmt::format("this rule needs names; write `{}: [NAME]`", rule.name));
  for (const std::string& signature : has(kind->options, "signatures") ? rule.subjects : Strings{}) {
    if (!contains(signature, "(") || !contains(signature, ")"))
      entry.reject(
          fmt::format("{} is not a signature; write it whole and in quotes, as in [\"int gcd(int, int)\"]",
                      in_quotes(signature)));
  }
  if (kind->needs_submission_name && suite.submission.empty())
    entry.reject("this rule needs the name to ask for; add `submission: main.cpp`");
  return rule;
}

// A map of rules, or a list in which each is a name or a map. One that the suite has already, as it may when
// a rubric file is read, is changed in its place, and `false` takes it out.
void read_rules(const Node& node, Suite& suite, const Files& files) {
  std::vector<Rule> earlier = suite.rules;
  const auto add = [&](const Node& entry, bool is_bare) {
    const auto known = std::ranges::find(earlier, is_bare ? entry.as_text() : entry.key, &Rule::name);
    if (known == earlier.end()) return suite.rules.push_back(read_rule(entry, is_bare, {}, suite, files));
    const auto place = std::ranges::find(suite.rules, *known);
    if (!is_bare && entry.text == "false") {
      suite.rules.erase(place);
    } else {
      *place = read_rule(entry, is_bare, *known, suite, files);
    }
    earlier.erase(known);
  };
  for (const Node* item : node.kind == Node::Kind::map ? std::vector{&node} : node.as_list()) {
    if (item->kind != Node::Kind::map) add(*item, true);
    for (const Node& entry : item->items) add(entry, false);
  }
}

Form<Suite> rules_form() {
  const auto write = [](const Suite& suite, const Suite&, Spot spot) {
    Strings items;
    for (const Rule& rule : suite.rules) {
      const std::string details = details_form(*rule_kind(rule.name)).write(rule, {}, spot);
      items.push_back("- " + rule.name + (details == "{}" ? "" : ": " + details));
    }
    return block_of(items);
  };
  Strings bare;
  Strings properties;
  for (const RuleKind& kind : rule_kinds()) {
    const bool needs_names = kind.needs_subjects();
    if (!needs_names) bare.push_back(kind.name);
    properties.push_back(
        property_schema(kind.name, kind.about,
                        any_of_schema({needs_names ? forms::texts().schema : R"({"enum": [true, null]})",
                                       details_form(kind).schema})));
  }
  return {read_rules, write,
          one_or_list_schema(any_of_schema({forms::choice(bare).schema, object_schema(properties)}))};
}

Form<std::pair<long long, long long>> range_form() {
  using Range = std::pair<long long, long long>;
  const auto read = [](const Node& node) {
    constexpr long long largest = 1'000'000'000'000;
    if (node.kind != Node::Kind::list || node.items.size() != 2)
      node.reject("write the lowest and the highest answer, as in `range: [1, 100]`");
    const long long lowest = node.items[0].as_integer(-largest, largest);
    return Range{lowest, node.items[1].as_integer(lowest, largest)};
  };
  return forms::plain<Range>(
      read, [](const Range& range) { return fmt::format("[{}, {}]", range.first, range.second); },
      R"({"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2})");
}

Form<std::vector<AnswerRule>> answers_form() {
  const Form<AnswerRule> one = forms::map_of<AnswerRule>(
      {
          key<&AnswerRule::prompt>("prompt", forms::regex()),
          key<&AnswerRule::choices>("choices", forms::texts()),
          key<&AnswerRule::range>("range", forms::maybe(range_form())),
      },
      {"prompt"});
  const auto read = [one](const Node& node, std::vector<AnswerRule>& rules, const Files& files) {
    for (const Node* item : node.as_list()) {
      one.read(*item, rules.emplace_back(), files);
      std::ignore = item->require("prompt", "'Amount:'");
      if (rules.back().choices.empty() && !rules.back().range)
        item->reject("this rule gives no answers; add `choices: [y, n]` or `range: [1, 100]`");
    }
  };
  const auto write = [one](const std::vector<AnswerRule>& rules, const std::vector<AnswerRule>&, Spot spot) {
    Strings items;
    // Against another prompt, so that even an empty one is written.
    for (const AnswerRule& rule : rules)
      items.push_back("- " + one.write(rule, {.prompt = rule.prompt + "."}, spot));
    return block_of(items);
  };
  return {read, write, R"({"type": "array", "items": )" + one.schema + "}"};
}

}  // namespace

const Keys<Suite>& setting_keys() {
  using namespace forms;
  static const Keys<Suite> own{
      key<&Suite::name>("name", text()),
      key<&Suite::reference>("reference", paths(), "The model solution, relative to this file."),
      key<&Suite::starter>("starter", paths(), "Code that students were given."),
      key<&Suite::provided>("provided", paths(),
                            "The instructor's files, which replace a student's of the same name."),
      key<&Suite::libraries>("libraries", paths(),
                             "Headers, sources, archives, jars and packages that programs may use."),
      key<&Suite::excluded>("exclude", texts(), "Patterns for a student's files that are never built."),
      key<&Suite::submission>("submission", texts(), "The files that students are asked for."),
      key<&Suite::functions>("functions", texts(),
                             "Those that must be the student's own. The default is the reference's."),
      key<&Suite::languages>("languages", languages_form(),
                             "Changes to how languages are built and run, or new ones."),
      {"requires", "The least versions of compilers and interpreters, and Python modules.",
       requirements_form()},
      {"language", "The languages to accept. The default is all.", accepted_form()},
      key<&Suite::adapt>("adapt", truth(), "Whether Visual Studio habits are forgiven."),
      key<&Suite::help>("help", enumerated<Help>({"none", "line", "fix"}),
                        "Whether students see the suspected lines, and a fix that was tried."),
      key<&Suite::unset_memory>("unset-memory", enumerated<UnsetMemory>({"junk", "zero"}),
                                "What a C or C++ variable holds before it is set."),
      key<&Suite::encoding>("encoding", code_page_form(), "The code page of source that is not Unicode."),
      key<&Suite::cosmetic_credit>("cosmetic-credit", number(0, 1),
                                   "The share of a case's points for output with only cosmetic faults."),
      {"rules", "What output cannot show.", rules_form()},
      key<&Suite::answers>("answers", answers_form(), "What generate and hunt may answer."),
  };
  static const Keys<Suite> keys = [] {
    Keys<Suite> all = own;
    append(all, rubric_keys());
    return all;
  }();
  return keys;
}

}  // namespace grader
