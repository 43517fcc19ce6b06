#include "suite/language.hpp"

#include "support/installation.hpp"

namespace grader {
namespace {

// A command may be a list of words, or one line to be split at spaces.
Strings words_in(const Node& node) {
  return node.kind == Node::Kind::text ? words_of(node.text) : node.as_strings();
}

void read_language(const Node& node, Language& language) {
  node.allow_keys({"extensions", "headers", "compiler", "flags", "warnings", "build", "run", "line-comment",
                   "main-marker", "own-random", "terminal", "terminal-marker", "reserves-memory"});
  for (const Node& item : node.items) {
    if (item.key == "extensions") language.extensions = words_in(item);
    if (item.key == "headers") language.headers = words_in(item);
    if (item.key == "compiler") language.compiler = item.as_text();
    if (item.key == "flags") language.flags = words_in(item);
    if (item.key == "warnings") language.warnings = words_in(item);
    if (item.key == "build") language.build = words_in(item);
    if (item.key == "run") language.run = words_in(item);
    if (item.key == "line-comment") language.line_comment = item.as_text();
    if (item.key == "main-marker") language.main_marker = item.as_text();
    if (item.key == "own-random") language.own_random = item.as_strings();
    if (item.key == "terminal") language.needs_terminal = item.as_bool();
    if (item.key == "terminal-marker") language.terminal_marker = item.as_text();
    if (item.key == "reserves-memory") language.reserves_memory = item.as_bool();
  }
}

}  // namespace

void read_languages(const Node& map, Languages& languages, bool customised) {
  for (const Node& item : map.as_map()) {
    Strings known;
    for (const Language& language : languages) known.push_back(language.name);
    if (!has(known, item.key)) languages.emplace_back().name = item.key;
    Language& language = *std::ranges::find(languages, item.key, &Language::name);
    read_language(item, language);
    language.customised = customised;
    if (language.extensions.empty() || (language.run.empty() && !language.is_native())) {
      item.reject("a new language needs `extensions`, and `run` or `compiler`; to change a known one, " +
                  suggest(item.key, known));
    }
  }
}

const Languages& bundled_languages() {
  static const Languages bundled = [] {
    Languages languages;
    read_languages(load_yaml(data_folder() / "languages.yaml"), languages, false);
    return languages;
  }();
  return bundled;
}

const Language* language_of(const Languages& languages, std::string_view file_name) {
  const std::string extension = extension_of(file_name);
  const auto found = std::ranges::find_if(
      languages, [&](const Language& language) { return has(language.extensions, extension); });
  return found == languages.end() ? nullptr : &*found;
}

}  // namespace grader
