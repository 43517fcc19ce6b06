#include "suite/meanings.hpp"

#include "suite/forms.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Meaning with_phrases_for_names(Meaning meaning, const Meanings& meanings) {
  Strings none;
  for (const std::string& each : meaning.none)
    append(none, meanings.contains(each) ? meanings.at(each).any : Strings{each});
  meaning.none = none;
  return meaning;
}

}  // namespace

Form<Meanings> meanings_form() {
  const Form<Meaning> one = forms::map_of<Meaning>(
      {
          key<&Meaning::says>("says", forms::text(), "What the student is told to print."),
          key<&Meaning::any>("any", forms::texts(), "It must have one of these phrases."),
          key<&Meaning::none>("none", forms::texts(), "It must have none of these phrases or meanings."),
          key<&Meaning::pattern>("pattern", forms::regex(), "A regex, in place of phrases."),
      },
      {"says"});
  const auto read = [one](const Node& map, Meanings& meanings, const Files& files) {
    for (const Node& item : map.as_map()) {
      static const RE2 name(R"([a-zA-Z][\w-]*)");
      if (!RE2::FullMatch(item.key, name) || item.key == "anything")
        item.reject("a meaning needs a name of letters, digits and hyphens, such as not-valid");
      Meaning& meaning = meanings[item.key] = {};
      one.read(item, meaning, files);
      meaning.says = trim(item.require("says", "a message that the input is not valid").as_text());
      if (meaning.pattern.empty() == (meaning.any.empty() && meaning.none.empty()) || meaning.says.empty() ||
          contains(meaning.says, "\n"))
        item.reject(
            "a meaning has one line in `says`, and either a `pattern` or phrases in `any` and `none`");
    }
  };
  const auto write = [one](const Meanings& meanings, const Meanings&, Spot spot) {
    Strings entries;
    for (const auto& [name, meaning] : meanings)
      entries.push_back(name + ": " + one.write(meaning, {}, spot));
    return "{" + join(entries, ", ") + "}";
  };
  return {read, write, R"({"type": "object", "additionalProperties": )" + one.schema + "}"};
}

std::optional<NamedHole> named_hole(std::string_view written, const Meanings& meanings) {
  const auto parts = split(written, '!');
  Strings names;
  for (const std::string_view name : split(parts.front(), '|')) names.emplace_back(trim(name));
  const auto is_known = [&](const std::string& name) {
    return meanings.contains(name) || name == "anything";
  };
  Strings all_names{"anything"};
  for (const auto& [name, meaning] : meanings) all_names.push_back(name);
  // Where there are meanings, a bare name is far more likely a slip than a regex for itself.
  static const RE2 bare_name(R"([a-zA-Z][\w-]+)");
  if (std::ranges::none_of(names, is_known) &&
      (meanings.empty() || names.size() > 1 || !RE2::FullMatch(names.front(), bare_name)))
    return std::nullopt;

  NamedHole named{.hole = {.written = std::string(written)}};
  Reply reply;
  Strings descriptions;
  for (const std::string& name : names) {
    if (!is_known(name))
      return NamedHole{
          .problem = fmt::format("there is no meaning {}; {}", in_quotes(name), suggest(name, all_names))};
    const Meaning meaning =
        name == "anything" ? Meaning{"any text"} : with_phrases_for_names(meanings.at(name), meanings);
    descriptions.push_back(meaning.says);
    reply.options.push_back(meaning);
    if (!meaning.pattern.empty())
      named.hole.regex += fmt::format("{}(?:{})", named.hole.regex.empty() ? "" : "|", meaning.pattern);
  }
  for (std::size_t i = 1; i < parts.size(); ++i) reply.never.emplace_back(trim(parts[i]));
  for (const auto& [name, meaning] : meanings) {
    append(reply.phrases, meaning.any);
    append(reply.phrases, with_phrases_for_names(meaning, meanings).none);
  }
  std::ranges::sort(reply.phrases);
  reply.phrases.erase(std::unique(reply.phrases.begin(), reply.phrases.end()), reply.phrases.end());
  named.description = join(descriptions, ", or ");
  if (named.hole.regex.empty()) {
    named.hole.reply = reply;
  } else if (!reply.never.empty() || std::ranges::count(reply.options, "", &Meaning::pattern) > 0) {
    named.problem = "a meaning with a `pattern` cannot be joined with phrases; use one kind in each {{...}}";
  }
  return named;
}

}  // namespace grader
