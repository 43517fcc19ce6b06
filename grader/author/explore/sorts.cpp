#include "explore/sorts.hpp"

#include "source/names.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

Strings type_arguments(std::string_view inside) {
  Strings parts(1);
  int depth = 0;
  for (const char c : inside) {
    depth += c == '<' || c == '[' ? 1 : c == '>' || c == ']' ? -1 : 0;
    if (c == ',' && depth == 0) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

// A type with no pointer or array bounds around it, in any of the languages.
std::optional<ArgumentSort> sort_named(std::string_view spelling) {
  using enum ArgumentSort::Kind;
  const std::string type(trim(spelling));
  const std::size_t open = type.find_first_of("<[");
  const Hints outer(Hints(type.substr(0, open)).first(R"(([\w ]+?)\s*$)"));
  ArgumentSort sort{.type = type};
  for (const std::string& argument : open == std::string::npos
                                         ? Strings{}
                                         : type_arguments(type.substr(open + 1, type.size() - open - 2))) {
    const auto item = sort_named(argument);
    if (trim(argument) == "...")
      return ArgumentSort{tuple, type, {3, sort.items.empty() ? ArgumentSort{} : sort.items.front()}};
    if (!item) return std::nullopt;
    sort.items.push_back(*item);
  }
  if (outer.say("^Optional$") && sort.items.size() == 1 && contains(type, "[")) return sort.items.front();
  for (const auto& [kind, names] :
       {std::pair{real, "(?:long )?double|float|Double|Float"},
        {whole, R"((?:\b(?:unsigned|signed|int|long|short) ?)+|u?int\d+_t|s?size_t|Integer|Long|T)"},
        {truth, "_?[bB]ool|[bB]oolean"},
        {letter, "char|Character"},
        {text, "string|string_view|String|str"},
        {list, "vector|deque|[lL]ist|ArrayList|LinkedList|Collection|Sequence|Iterable"},
        {set, "(?:unordered_)?set|(?:Hash|Tree)?Set"},
        {tuple, "pair|[tT]uple"},
        {map, "(?:unordered_)?map|(?:Hash|Tree)?Map|[dD]ict|Mapping"}}) {
    if (!outer.say(std::string("^(?:") + names + ")$")) continue;
    sort.kind = kind;
    if (outer.say("^T$")) sort.type = "int";
    const std::size_t needed = kind == map ? 2 : sort.is_container() ? 1 : 0;
    RE2::GlobalReplace(&sort.type, regex_for(R"(\bT\b)"), "int");
    return sort.items.size() >= needed && !contains(type, "*") ? std::optional(sort) : std::nullopt;
  }
  return std::nullopt;
}

std::vector<ArgumentSort> python_sorts(const std::string& name, const std::string& annotation,
                                       const Hints& body) {
  if (const auto sort = sort_named(annotation.substr(0, annotation.find('|')))) return {*sort};
  const auto is_used = [&](std::string_view pattern) { return body.say(pattern, name) ? 1 : 0; };
  const auto is_called = [&](std::string_view words) { return speaks_of(name, words) ? 1 : 0; };
  // What is done to its items is done to the variable of a loop over it.
  const std::string item = body.first(R"(for (\w+) in @)", name);
  const auto items_are = [&](std::string_view pattern) {
    return !item.empty() && body.say(pattern, item) ? 1 : 0;
  };
  const std::string_view as_text =
      R"(@\.(?:lower|upper|split\w*|[lr]?strip|replace|is[a-z]+|startswith|endswith|find|title|capitalize)\(|ord\(@|@\s*(?:[=!]=|\+|in)\s*["']|["']\s*(?:\+|in)\s*@|re\.\w+\(.*@)";
  const int sequence =
      is_used(R"((?: in |(?:len|sorted|set|list|enumerate|zip|reversed|sum|max|min)\()@\s*[^,(]|@\[)");
  const int list =
      2 * sequence +
      4 * is_used(
              R"(@\.(?:append|sort|pop|insert|remove|extend|reverse)\(|@\[[^\]]*\]\s*[-+*]?=[^=]|sum\(@)") +
      3 * is_called("list|lst|arr|array|seq|items|values|nums|numbers|data|xs|scores|grades");
  const int table = 7 * is_used(R"(@\.(?:items|keys|values|get|setdefault|update)\()") +
                    7 * is_called("dict|dictionary|d|counts|inventory|mapping") + sequence +
                    6 * (!item.empty() && body.say(R"(@\[)" + item + R"(\])", name) ? 1 : 0);
  const int of_texts = 4 * is_called("words|names|strings|lines") +
                       items_are(R"(len\(@|@\.(?:startswith|split|strip))") * 3 + 3 * is_used(R"(join\(@)");
  const int nested = 3 * is_used(R"(@\[[^\]]*\]\[)") + 3 * items_are(R"(@\[| in @|sum\(@)") +
                     5 * is_called("matrix|grid|board|rows");
  std::vector<std::pair<int, std::string>> ranked{
      {1 + 3 * is_used(R"(range\([^)(]*@|@\s*(?:[-%/]|\*\*|[<>]=?\s*\d))"), "int"},
      {2 * sequence + 6 * is_used(as_text) + 2 * items_are(as_text) +
           4 * is_called("s|str|string|text|word|sentence|phrase|name|line|message|strand|char|letter|ch"),
       "str"},
      {list + sequence, "list[int]"},
      {list + of_texts, "list[str]"},
      {table, "dict[str,int]"},
      {list + nested, "list[list[int]]"},
      {list + 3 * is_used(R"(for \(?\w+, \w+\)? in @)") + nested / 2, "list[tuple[str,int]]"},
      {table - 1, "dict[str,str]"},
      {table - 1, "dict[str,list[int]]"},
      {6 * is_called("is|has|flag") - 1, "bool"}};
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& each) { return each.first; });
  std::vector<ArgumentSort> sorts;
  // A bare `list` or `dict` leaves only the items open.
  const std::string outer = lower(Hints(annotation).first(R"(^(?i)(list|dict|set|tuple)\b)"));
  if (one_of(outer, {"set", "tuple"}))
    ranked = {{0, outer + (outer == "set" ? "[int]" : "[int,...]")}, {0, outer + "[str,int]"}};
  for (const auto& [rank, type] : ranked) {
    if (type.starts_with(outer)) sorts.push_back(sort_named(type).value_or(ArgumentSort{}));
  }
  return sorts;
}

}  // namespace

std::optional<Slot> typed_slot(const std::string& type, const std::string& name, const Hints& body,
                               Dialect dialect) {
  std::string bare = replace_all(type, "...", "[]");
  const Strings bounds = Hints(bare).all(R"(\[\s*(\w*)[^\]]*\])");
  RE2::GlobalReplace(
      &bare, regex_for(R"(\b(?:const|final|restrict)\b|\[[^\]]*\]|[&*\s]+(?:const\s*)?(?:\[.*)?$)"), "");
  const auto stars = contains(type, "<") ? 0 : std::ranges::count(type, '*');
  const bool is_constant = Hints(type).say(R"(^[^*]*\bconst\b)");
  auto sort = sort_named(bare);
  if (!sort) return std::nullopt;
  std::vector<std::size_t> sizes;
  for (const std::string& bound : bounds) sizes.push_back(parse_number<std::size_t>(bound).value_or(0));
  sizes.resize(sizes.size() + static_cast<std::size_t>(stars));
  Slot slot{.name = name, .is_open = !is_constant && (!sizes.empty() || contains(type, "&"))};
  if (dialect == Dialect::java) slot.is_open = !sizes.empty() || sort->is_container();
  if (dialect != Dialect::java && sort->kind == ArgumentSort::Kind::letter && !sizes.empty()) {
    sort = {ArgumentSort::Kind::text, "char", {}, sizes.back()};
    sizes.pop_back();
    if (!sizes.empty() && stars > 0) sort->type = is_constant ? "const char *" : "char *";
  } else if (stars > 1 || (stars == 1 && sizes.size() > 1)) {
    return std::nullopt;
  } else if (stars == 1 && body.say(R"(\*\s*@|@->)", name) &&
             !body.say(R"([^*]@\s*[\[+]|@\+\+|\+\+@)", name)) {
    slot.is_by_address = true;
    sizes.clear();
  }
  constexpr std::size_t largest_bound = 10'000;
  for (; !sizes.empty(); sizes.pop_back()) {
    if (sizes.back() > largest_bound) return std::nullopt;
    sort = ArgumentSort{ArgumentSort::Kind::array,
                        sort->type + (dialect == Dialect::java ? "[]" : ""),
                        {*sort},
                        sizes.back()};
  }
  slot.sorts = {*sort};
  return slot;
}

std::vector<Slot> python_slots(const std::string& head, const Hints& body) {
  const Tokens code = tokenize(head, {"#", Syntax::Blocks::indented});
  std::vector<Slot> slots;
  for (const Tokens& item :
       text_at(code, 1) == "(" ? items_in_brackets(code, 1, false) : std::vector<Tokens>{}) {
    if (one_of(item.front().text, {"self", "cls", "/"})) continue;
    if (item.front().kind != Token::Kind::word) break;
    const Hints written(spelt(item));
    std::string annotation = written.first(R"(^\w+\s*:\s*["']?([^="']*))");
    if (written.say("=")) {
      if (!slots.empty() || written.say(R"(=\s*None)")) break;
      if (written.say(R"(=\s*["'])")) annotation = "str";
    }
    const std::string name(item.front().text);
    slots.push_back({.name = name, .sorts = python_sorts(name, annotation, body), .is_open = true});
  }
  return slots;
}

}  // namespace grader
