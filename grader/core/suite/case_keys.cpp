#include <fmt/format.h>

#include <array>
#include <climits>

#include "suite/expectation_keys.hpp"
#include "suite/forms.hpp"
#include "suite/meanings.hpp"
#include "suite/notation.hpp"
#include "suite/player_keys.hpp"
#include "suite/returned_value.hpp"
#include "suite/tables.hpp"
#include "text/error.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Form<Limits> limits_form() {
  constexpr std::size_t gigabyte = 1024 * megabyte;
  return forms::map_of<Limits>({
      key<&Limits::time>("time", forms::duration(), "CPU time."),
      key<&Limits::wall>("wall", forms::maybe(forms::duration()), "Time running or asleep."),
      key<&Limits::memory>("memory", forms::size(64 * gigabyte)),
      key<&Limits::output>("output", forms::size(gigabyte)),
      key<&Limits::file_size>("file-size", forms::size(gigabyte)),
      key<&Limits::processes>("processes", forms::whole<std::size_t>(1, 1024)),
  });
}

Form<std::vector<int>> draws_form() {
  const auto read = [](const Node& node) {
    constexpr std::size_t longest_script = 8000;
    if (node.items.empty() || node.items.size() > longest_script)
      node.reject(fmt::format("\"rand\" must list from 1 to {} values, such as [41, 7]", longest_script));
    std::vector<int> draws;
    for (const Node* item : node.as_list()) draws.push_back(static_cast<int>(item->as_integer(0, INT_MAX)));
    return draws;
  };
  return forms::plain<std::vector<int>>(
      read, [](const std::vector<int>& draws) { return fmt::format("[{}]", fmt::join(draws, ", ")); },
      R"({"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 1})");
}

// A list keeps the inherited library, for its RAND_MAX. A library ends an inherited list.
Form<Rand> rand_form() {
  const Form<std::string> library = forms::choice(rand_libraries());
  const Form<std::vector<int>> draws = draws_form();
  const auto read = [=](const Node& node, Rand& rand, const Files& files) {
    rand.script.clear();
    node.kind == Node::Kind::list ? draws.read(node, rand.script, files)
                                  : library.read(node, rand.library, files);
  };
  const auto write = [=](const Rand& rand, const Rand& inherited, Spot spot) {
    return rand.script.empty()                 ? rand.library
           : rand.library == inherited.library ? draws.write(rand.script, {}, spot)
                                               : "";
  };
  return forms::or_short(
      forms::map_of<Rand>({key<&Rand::library>("library", library), key<&Rand::script>("values", draws)}),
      {read, write, any_of_schema({library.schema, draws.schema})});
}

Form<Ignore> ignore_form() {
  static constexpr std::array differences{std::pair{"trailing-space", &Ignore::trailing_space},
                                          std::pair{"blank-lines", &Ignore::blank_lines},
                                          std::pair{"spacing", &Ignore::spacing},
                                          std::pair{"letter-case", &Ignore::letter_case},
                                          std::pair{"space-amount", &Ignore::space_amount},
                                          std::pair{"outer-space", &Ignore::outer_space},
                                          std::pair{"carriage-returns", &Ignore::carriage_returns},
                                          std::pair{"prompts", &Ignore::prompts},
                                          std::pair{"line-order", &Ignore::line_order},
                                          std::pair{"output", &Ignore::output}};
  Strings names;
  for (const auto& [name, field] : differences) names.emplace_back(name);
  const auto read = [names](const Node& node) {
    Ignore ignore;
    for (const Node* item : node.as_list()) {
      for (const auto& [name, field] : differences)
        ignore.*field = ignore.*field || item->as_choice(names) == name;
    }
    return ignore;
  };
  const auto write = [](const Ignore& ignore) {
    Strings chosen;
    for (const auto& [name, field] : differences) {
      if (ignore.*field) chosen.emplace_back(name);
    }
    return yaml_list(chosen);
  };
  return forms::plain<Ignore>(read, write, one_or_list_schema(forms::choice(names).schema));
}

Form<Tolerance> tolerance_form() {
  const Form<double> amount = forms::number(0, 1e18);
  const Key<Tolerance> absolute = key<&Tolerance::absolute>("absolute", amount);
  Form<Tolerance> only_absolute = absolute.form;
  only_absolute.write = [=](const Tolerance& tolerance, const Tolerance& inherited, Spot spot) {
    return tolerance == Tolerance{tolerance.absolute} ? absolute.form.write(tolerance, inherited, spot) : "";
  };
  return forms::or_short(
      forms::map_of<Tolerance>({absolute, key<&Tolerance::relative>("relative", amount),
                                key<&Tolerance::exact_integers>("exact-integers", forms::truth())}),
      only_absolute);
}

Form<std::string> hint_form() {
  return forms::plain<std::string>([](const Node& node) { return std::string(trim(node.as_text())); },
                                   [](const std::string& hint) { return yaml_scalar(hint); },
                                   forms::text().schema);
}

// The keys below share the dialogue between them, so each is given the whole case.

void read_lines(const Node& node, Case& target, const Files& /*files*/) {
  if (node.kind == Node::Kind::text) return append(target.input, lines_of(node.text));
  for (const Node* item : node.as_list())
    append(target.input, item->as_text().empty() ? Strings{""} : lines_of(item->text));
}

std::string write_lines(const Strings& lines, Spot spot) {
  constexpr std::size_t longest_list = 20;
  if (lines.empty()) return "";
  return lines.size() <= longest_list ? yaml_list(lines) : yaml_scalar(join(lines, "\n") + "\n", spot);
}

Form<Case> input_form() {
  const auto write = [](const Case& wanted, const Case&, Spot spot) {
    return wanted.form == Case::Form::transcript || wanted.exact_input ? "" : write_lines(wanted.input, spot);
  };
  return {read_lines, write, forms::texts().schema};
}

Form<Case> stdin_form() {
  const auto read = [](const Node& node, Case& target, const Files&) {
    target.exact_input = node.as_text();
    target.input = lines_of(node.text);
  };
  const auto write = [](const Case& wanted, const Case&, Spot spot) {
    return wanted.exact_input ? yaml_scalar(*wanted.exact_input, spot) : "";
  };
  return {read, write, forms::text().schema};
}

// With no reference to try it on, such a slip would be charged to every student. Text and comments may hold
// any bracket.
bool has_an_unmatched_bracket(const std::string& call) {
  static const RE2 quoted(R"re("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')re", RE2::Latin1);
  static const RE2 unclear(R"(R"|"""|'''|#|/[/*]|\d'\d)");
  if (RE2::PartialMatch(call, unclear)) return false;
  std::string code = call;
  RE2::GlobalReplace(&code, quoted, "");
  return std::ranges::any_of(std::array{"()", "[]", "{}"}, [&](const char* pair) {
    return std::ranges::count(code, pair[0]) != std::ranges::count(code, pair[1]);
  });
}

Form<Case> snippet_form(Snippet::Kind kind) {
  const auto read = [kind](const Node& node, Case& target, const Files&) {
    std::string text(trim(node.as_text()));
    if (text.empty()) node.reject("this is empty; write the code, or remove the key");
    if (kind == Snippet::Kind::call && text.ends_with(';')) text.pop_back();
    if (kind == Snippet::Kind::call && has_an_unmatched_bracket(text))
      node.reject(
          fmt::format("the brackets of {} do not match; mend it, and put it in quotes if it has a comma",
                      in_quotes(text)));
    target.snippet = {kind, text};
  };
  const auto write = [kind](const Case& wanted, const Case&, Spot spot) {
    if (!wanted.snippet || wanted.snippet->kind != kind) return std::string();
    const std::string& text = wanted.snippet->text;
    static const RE2 plain_call(R"([\w.]+\([\w ,.()*+/-]*\))");
    if (spot.layout == Layout::block && RE2::FullMatch(text, plain_call)) return text;
    return yaml_scalar(contains(text, "\n") ? text + "\n" : text, spot);
  };
  return {read, write, forms::text().schema};
}

Form<std::map<std::string, std::pair<double, double>>> ranges_form() {
  using Ranges = std::map<std::string, std::pair<double, double>>;
  const auto read = [](const Node& map, Ranges& ranges, const Files&) {
    constexpr double largest = 1e15;
    for (const Node& item : map.as_map()) {
      if (item.kind != Node::Kind::list || item.items.size() != 2)
        item.reject(
            fmt::format("write the lowest and the highest value, as in `{}: [1, 100]`", visible(item.key)));
      const double lowest = item.items[0].as_number(-largest, largest);
      ranges[item.key] = {lowest, item.items[1].as_number(lowest, largest)};
    }
  };
  const auto write = [](const Ranges& ranges, const Ranges&, Spot) {
    Strings items;
    for (const auto& [name, range] : ranges)
      items.push_back(fmt::format("{}: [{}, {}]", yaml_scalar(name), range.first, range.second));
    return "{" + join(items, ", ") + "}";
  };
  return {
      read, write,
      R"({"type": "object", "additionalProperties": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}})"};
}

Form<Case> returns_form() {
  const auto read = [](const Node& node, Case& target, const Files&) { target.returns = literal_from(node); };
  const auto write = [](const Case& wanted, const Case&, Spot spot) {
    return wanted.returns ? yaml_of_literal(*wanted.returns, spot.keeps_types) : "";
  };
  return {read, write, R"({"$comment": "any value"})"};
}

Form<Case> transcript_form() {
  const auto read = [](const Node& node, Case& target, const Files&) {
    try {
      target.expected = parse_notation(node.as_text(), target.meanings);
    } catch (const NotationError& error) {
      fail("{}:{}: {}", *node.file, node.block_text ? node.line + error.line : node.line, error.what());
    }
    target.form = Case::Form::transcript;
    target.input = input_of(target.expected.typed);
  };
  const auto write = [](const Case& wanted, const Case&, Spot spot) {
    return wanted.form == Case::Form::transcript ? transcript_scalar(wanted.expected, spot) : "";
  };
  return {read, write, forms::text().schema};
}

Form<Case> more_input_form() {
  const auto write = [](const Case& wanted, const Case&, Spot spot) {
    if (wanted.form != Case::Form::transcript) return std::string();
    return write_lines({wanted.input.begin() + std::ssize(wanted.expected.typed), wanted.input.end()}, spot);
  };
  return {read_lines, write, forms::texts().schema};
}

}  // namespace

const Strings& rand_libraries() {
  static const Strings libraries{"glibc", "msvc", "apple", "musl", "msvc-2019", "msvc-2022", "msvc-2026"};
  return libraries;
}

const Keys<Case>& inherited_keys() {
  using namespace forms;
  constexpr long long latest_clock = 9'000'000'000;  // nanoseconds since 1970 must fit in 64 bits
  static const Keys<Case> keys{
      key<&Case::points>("points", number(0, 1'000'000), "What a case is worth."),
      key<&Case::hidden>("hidden", truth(), "Keeps the case's content from students."),
      key<&Case::hint>("hint", hint_form(), "Shown when the case fails."),
      key<&Case::conditions, &Conditions::rand>(
          "rand", rand_form(), "Whose rand() programs get, or the values that it returns in turn."),
      key<&Case::conditions, &Conditions::clock>("clock", maybe(whole<long long>(0, latest_clock)),
                                                 "What time() returns."),
      key<&Case::conditions, &Conditions::limits>("limits", limits_form(), "For each case."),
      key<&Case::conditions, &Conditions::args>("args", texts(), "The program's arguments."),
      key<&Case::conditions, &Conditions::files>("files", contents(), "Files put in the program's folder."),
      key<&Case::comparison, &Comparison::order>(
          "order", truth(), "Whether each line must be asked for at the same point of the output."),
      key<&Case::comparison, &Comparison::ignore>("ignore", ignore_form(), "Differences to forgive."),
      key<&Case::comparison, &Comparison::tolerance>("tolerance", maybe(tolerance_form()),
                                                     "How far a number may be off."),
      key<&Case::exit_code>("exit", exit_form(), "The exit status to expect."),
      key<&Case::kept_files>("keep-files", kept_files_form(),
                             "Files that the program writes, for the instructor to look at."),
      key<&Case::may_raise>("may-raise", truth(), "Whether the program may end with an uncaught exception."),
      key<&Case::may_exit>("may-exit", truth(),
                           "Whether the program may exit before the end of the call or code."),
      key<&Case::meanings>("meanings", meanings_form(), "What a program may say in its own words, by name."),
      key<&Case::ends>("ends", enumerated<Case::Ends>({"by-itself", "waiting", "either"}),
                       "Whether the program is still waiting when the case is over."),
      key<&Case::player>("player", player_form(), "A program that holds the dialogue and gives the verdict."),
      key<&Case::with>("with", with_form(), "What the player is told."),
      key<&Case::sees_private>("private", truth(), "Whether call and code may use private members."),
      key<&Case::ranges>("ranges", ranges_form(),
                         "What generate and hunt may pass, by the parameter's name."),
  };
  return keys;
}

const Keys<Case>& case_keys() {
  static const Keys<Case> keys = [] {
    Keys<Case> all{
        key<&Case::name>("name", forms::text()),
        key<&Case::expected_files>("expect-files", forms::contents(), "Files that the program must write."),
        key<&Case::group>("group", forms::text(), "The group of a case that is written outside it."),
        {"call", "An expression, whose value is compared.", snippet_form(Snippet::Kind::call)},
        {"code", "Statements, run in place of the main program.", snippet_form(Snippet::Kind::code)},
        {"returns", "The value of the call.", returns_form()},
        key<&Case::raises>("raises", forms::text(),
                           "The type of exception that the call or code must end with."),
        {"stdin", "The exact bytes of input.", stdin_form()},
        {"input", "A list of lines, or a block of text.", input_form()},
        {"stdout", "The literal output.", stdout_form()},
        {"contains", "Texts that must be printed, in this order.", contains_form()},
        {"transcript", "The dialogue: <<text>> is a typed line, and {{regex}} matches varying output.",
         transcript_form()},
        {"more-input", "Lines after those of the transcript, typed only if they are asked for.",
         more_input_form()},
    };
    all.insert(all.begin() + 1, inherited_keys().begin(), inherited_keys().end());
    return all;
  }();
  return keys;
}

}  // namespace grader
