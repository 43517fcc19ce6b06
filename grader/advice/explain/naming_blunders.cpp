// What is behind a message that a name is not known.

#include <array>

#include "explain/build_errors.hpp"
#include "sketch/variables.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

// What beginners use of the libraries, by where it comes from.
constexpr auto homes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"<iostream>", "cout cin cerr endl"},
    {"<string>", "string getline to_string stoi stod"},
    {"<iomanip>", "setw setprecision setfill"},
    {"<vector>", "vector"},
    {"<map>", "map"},
    {"<fstream>", "ifstream ofstream fstream"},
    {"<sstream>", "stringstream istringstream ostringstream"},
    {"<algorithm>", "sort reverse max_element min_element"},
    {"<limits>", "numeric_limits"},
    {"<cmath>", "sqrt pow fabs floor ceil"},
    {"<cstring>", "strlen strcmp strcpy strcat"},
    {"<cstdlib>", "rand srand exit"},
    {"<ctime>", "time"},
    {"<climits>", "INT_MAX INT_MIN"},
    {"<cstdio>", "printf scanf puts putchar getchar"},
    {"java.util",
     "Scanner Random ArrayList List HashMap Map HashSet Set Arrays Collections InputMismatchException"},
    {"java.io",
     "File IOException BufferedReader InputStreamReader FileReader FileWriter PrintWriter "
     "FileNotFoundException"},
    {"java.text", "DecimalFormat"},
});

constexpr std::string_view words_of_c =
    "int double float char long void return else while break continue const struct unsigned NULL printf "
    "scanf puts putchar getchar fgets strlen strcmp strcpy sqrt rand srand";
constexpr std::string_view words_of_cpp =
    "bool true false string vector cout cin endl getline using namespace std size length push_back substr";
constexpr std::string_view words_of_java =
    "int double float char long boolean void true false null return static public String System Math Integer "
    "Double Scanner Random ArrayList out in print println printf "
    "nextInt nextDouble nextLine next hasNext length size equals charAt substring parseInt parseDouble "
    "toUpperCase toLowerCase add get";

class NameReader {
 public:
  NameReader(std::string name, const Place& place, const Submission& submission)
      : name_(std::move(name)),
        place_(place),
        submission_(submission),
        text_(submission.text_of(place.file)),
        tree_(syntax_tree_of(text_, submission.language.syntax)),
        outline_(outline_of(submission)) {}

  [[nodiscard]] Blunder unknown(const Diagnostic& error, bool is_member) const {
    if (const auto own = std::ranges::find(outline_, name_, &Definition::name);
        own != outline_.end() && !is_linked()) {
      const std::string symbol = join(error.notes, " ");
      if (own->kind == Definition::Kind::type && contains(symbol, "method " + name_))
        return here(Kind::needs_new);
      if (own->kind == Definition::Kind::function && contains(symbol, "variable " + name_))
        return here(Kind::needs_call);
    }
    if (auto blunder = is_member ? std::nullopt : from_a_library(error)) return *blunder;
    if (auto blunder = is_member ? std::nullopt : declared_elsewhere()) return *blunder;
    if (auto blunder = misspelling(error)) return *blunder;
    return here(is_member ? Kind::as_said : Kind::undeclared);
  }

  [[nodiscard]] std::optional<Blunder> misspelling(const Diagnostic& error) const {
    static const RE2 offered(R"(did you mean '(\w+)')", RE2::Latin1);
    Strings known;
    for (const auto& [file, source] : submission_.files) append(known, names_in(source.text, tree_.syntax));
    append(known, words_of(is_linked() ? words_of_c : words_of_java));
    if (is_linked() && !has(submission_.language.extensions, ".c")) append(known, words_of(words_of_cpp));
    auto meant = nearest_name(name_, known);
    // The compiler also offers obscure names of the library's.
    if (std::string said;
        !meant && RE2::PartialMatch(error.text, offered, &said) && has(known, said) && said.size() > 2)
      meant = said;
    if (!meant) return std::nullopt;
    const Variables variables(tree_);
    const auto declared = std::ranges::find(variables.all(), *meant, &Variable::name);
    if (declared != variables.all().end() && uses_of(*meant) == 1 && uses_of(name_) > 1)
      return Blunder{Kind::misspelt_declaration,
                     {place_.file, tree_.tokens[declared->token].line},
                     *meant,
                     name_,
                     place_.line};
    return here(Kind::misspelt, *meant);
  }

 private:
  using Kind = Blunder::Kind;

  [[nodiscard]] bool is_linked() const { return submission_.language.is_linked(); }
  [[nodiscard]] std::ptrdiff_t uses_of(std::string_view name) const {
    return std::ranges::count(tree_.tokens, name, &Token::text);
  }
  [[nodiscard]] Blunder here(Kind kind, std::string meant = "", int other_line = 0) const {
    return {kind, place_, name_, std::move(meant), other_line};
  }

  [[nodiscard]] std::optional<Blunder> from_a_library(const Diagnostic& error) const {
    static const RE2 header(R"(#include (<[\w.]+>))", RE2::Latin1);
    std::string home;
    RE2::PartialMatch(join(error.notes, " "), header, &home);
    const bool is_c = has(submission_.language.extensions, ".c");
    for (const auto& [each, names] : homes) {
      if (!is_c && each.starts_with('<') == is_linked() && has(words_of(names), name_)) home = each;
    }
    if (is_c && one_of(name_, {"bool", "true", "false"})) home = "<stdbool.h>";
    if (home.empty()) return std::nullopt;
    if (!is_linked()) return here(Kind::needs_import, home + "." + name_);
    const bool is_included = contains(text_, home) || contains(text_, "bits/stdc++") ||
                             (home == "<string>" && contains(text_, "<iostream>"));
    if (!is_included) return here(Kind::needs_include, home);
    return is_c || contains(text_, "using namespace std;") ? std::nullopt
                                                           : std::optional(here(Kind::needs_namespace));
  }

  [[nodiscard]] std::optional<Blunder> declared_elsewhere() const {
    const auto user = std::ranges::find_if(tree_.functions,
                                           [&](const Definition& each) { return each.holds(place_.line); });
    if (user != tree_.functions.end() && user->owner.empty()) {
      const auto member = std::ranges::find_if(outline_, [&](const Definition& each) {
        return each.name == user->name && !each.owner.empty() && !each.body;
      });
      if (member != outline_.end())
        return Blunder{Kind::needs_owner, {place_.file, user->place.line}, user->name, member->owner};
    }
    for (const Definition& each : outline_) {
      const std::string header = base_name(each.place.file);
      if (each.name == name_ && each.owner.empty() && submission_.language.is_header(header) &&
          each.place.file != place_.file && !contains(text_, header))
        return here(Kind::needs_include, '"' + header + '"');
      if (is_linked() && each.name == name_ && each.owner.empty() && each.place.file == place_.file &&
          each.place.line > place_.line)
        return here(Kind::declared_later, "", each.place.line);
    }
    const Variables variables(tree_);
    const auto here_first = static_cast<std::size_t>(
        std::ranges::lower_bound(tree_.tokens, place_.line, {}, &Token::line) - tree_.tokens.begin());
    for (const Variable& each : variables.all()) {
      if (each.name != name_ && lower(each.name) == lower(name_) && each.scope.holds(here_first))
        return here(Kind::misspelt, std::string(each.name));
    }
    std::optional<Blunder> found;
    for (const Variable& each : variables.all()) {
      const int line = tree_.tokens[each.token].line;
      const bool is_nearby = user != tree_.functions.end() && user->holds(line);
      if (each.name == name_ && line != place_.line && !each.is_parameter &&
          (!found || (is_nearby && line < place_.line)))
        found = here(is_nearby && line > place_.line ? Kind::declared_later : Kind::out_of_scope, "", line);
    }
    return found;
  }

  std::string name_;
  const Place& place_;
  const Submission& submission_;
  const std::string& text_;
  SyntaxTree tree_;
  Outline outline_;
};

std::optional<Place> first_mention(const std::string& name, const Strings& units,
                                   const Submission& submission) {
  for (const auto& [file, source] : submission.files) {
    if (has(submission.units, file) && !has(units, file)) continue;
    const Tokens code = statements_of(tokenize(source.text));
    if (const auto found = std::ranges::find(code, name, &Token::text);
        found != code.end() && source.is_students())
      return Place{file, found->line};
  }
  return std::nullopt;
}

Blunder lack_of_main(const Outline& outline, const Submission& submission) {
  for (const Definition& each : outline) {
    if (each.is_function_with_body() && (each.name == "main" || nearest_name(each.name, {"main"})))
      return {Blunder::Kind::misnamed_main, each.place, each.full_name()};
  }
  return {Blunder::Kind::no_main, {submission.main(), 1}};
}

}  // namespace

std::optional<Blunder> naming_blunder(const Diagnostic& error, const Place& place,
                                      const Submission& submission) {
  static const RE2 unknown(
      R"('(?:std::)?(\w+)' (?:was not declared|undeclared|has not been declared|does not name a|in namespace 'std'|is not a member of 'std'|is not a namespace-name))"
      R"(|(?:unknown type name|undeclared identifier|implicit declaration of function) '(\w+)'|package (\w+) does not exist|symbol: +\w+ (\w+))"
      R"(|'std::(?:basic_)?(\w+stream)[^']*' has (?:initializer but )?incomplete type)",
      RE2::Latin1);
  static const RE2 member(R"(no member named '(\w+)')", RE2::Latin1);
  const std::string said = error.text + " " + join(error.notes, " ");
  std::array<std::string, 5> names;
  const bool is_member = RE2::PartialMatch(said, member, names.data());
  if (!is_member &&
      !RE2::PartialMatch(said, unknown, names.data(), &names[1], &names[2], &names[3], &names[4]))
    return std::nullopt;
  return NameReader(join({names.begin(), names.end()}, ""), place, submission)
      .unknown(error, is_member || contains(said, "location: variable"));
}

std::optional<Blunder> linking_blunder(const Diagnostic& error, const Strings& units,
                                       const Submission& submission) {
  using Kind = Blunder::Kind;
  static const RE2 undefined(R"(undefined reference to [`'](?:(\w+)::)?(~?\w+))", RE2::Latin1);
  static const RE2 repeated(R"(multiple definition of [`'](?:\w+::)?(\w+))", RE2::Latin1);
  std::string owner;
  std::string name;
  const bool is_repeated = RE2::PartialMatch(error.text, repeated, &name);
  if (!is_repeated && !RE2::PartialMatch(error.text, undefined, &owner, &name)) return std::nullopt;
  Outline outline = outline_of(submission);
  std::erase_if(outline,
                [&](const Definition& each) { return !submission.files.at(each.place.file).is_students(); });
  if (name == "main" && !is_repeated) return lack_of_main(outline, submission);
  const auto mention = first_mention(name, units, submission);
  // Only the instructor's code calls it.
  if (!mention && !is_repeated && !units.empty() && submission.files.contains(units.front()))
    return Blunder{Kind::not_defined, {units.front(), 1}, name};
  if (!mention) return std::nullopt;
  if (is_repeated) return Blunder{Kind::as_said, *mention, name};

  const auto prototype = std::ranges::find_if(outline, [&](const Definition& each) {
    return each.name == name && each.kind == Definition::Kind::function && !each.body;
  });
  const bool is_declared = prototype != outline.end();
  for (const Definition& each : outline) {
    if (!each.is_function_with_body() || !is_declared) continue;
    if (each.name == name && each.owner.empty() && !owner.empty())
      return Blunder{Kind::needs_owner, each.place, name, owner};
    if (each.name == name)
      return Blunder{Kind::defined_otherwise, each.place, name, prototype->head, prototype->place.line};
    if (nearest_name(each.name, {name}) && std::ranges::count(outline, each.name, &Definition::name) == 1)
      return Blunder{Kind::misspelt_declaration, each.place, each.name, name, prototype->place.line};
  }
  if (is_declared) return Blunder{Kind::not_defined, prototype->place, name};
  return NameReader(name, *mention, submission)
      .misspelling(error)
      .value_or(Blunder{Kind::not_defined, *mention, name});
}

}  // namespace grader
