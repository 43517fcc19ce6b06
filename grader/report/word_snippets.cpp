#include <fmt/format.h>

#include "model/value.hpp"
#include "report/word_build.hpp"
#include "report/word_build_errors.hpp"
#include "report/word_fault.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t longest_value = 200;

// Long lists are cut short, so the place where they part is named.
std::string first_different_item(const Value& wanted, const Value& got) {
  constexpr std::size_t seen_at_a_glance = 6;
  if (!wanted.is_sequence() || !got.is_sequence() || wanted.items.size() <= seen_at_a_glance) return "";
  if (wanted.items.size() != got.items.size())
    return fmt::format(" That is {}, not {}.", plural(got.items.size(), "item"), wanted.items.size());
  const auto at = std::ranges::mismatch(wanted.items, got.items, {}, literal_of, literal_of).in1;
  return fmt::format(" They first differ at index {}.", at - wanted.items.begin());
}

std::string word_for(const Value& value, Dialect dialect) {
  if (dialect == Dialect::other) return value.text;
  if (value.kind == Value::Kind::truth)
    return dialect == Dialect::python ? capitalised(value.text) : lower(value.text);
  return dialect == Dialect::python ? "None"
         : dialect == Dialect::c    ? "NULL"
         : dialect == Dialect::cpp  ? "nullptr"
                                    : "null";
}

std::string text_of(const Value& value, Dialect dialect) {
  const bool is_an_object = value.kind == Value::Kind::object;
  const bool is_python = dialect == Dialect::python;
  if (value.kind == Value::Kind::truth || value.kind == Value::Kind::null) return word_for(value, dialect);
  if (is_python && value.kind == Value::Kind::set && value.items.empty()) return "set()";
  if (value.items.empty()) return is_an_object ? value.text : literal_of(value);
  std::string text;
  for (std::size_t i = 0; i < value.items.size() && text.size() < longest_value; ++i) {
    const Value& item = value.items[i];
    const bool is_keyed = i % 2 == 1 && (is_an_object || value.kind == Value::Kind::map);
    text += i == 0 || (is_keyed && is_an_object) ? "" : is_keyed ? ": " : ", ";
    text += !is_an_object || is_keyed ? text_of(item, dialect) : item.is_textual() ? item.text + "=" : "";
  }
  return value.kind == Value::Kind::list    ? "[" + text + "]"
         : value.kind == Value::Kind::tuple ? "(" + text + (is_python && value.items.size() == 1 ? ",)" : ")")
                                            : "{" + text + "}";
}

std::string_view kind_of(const Value& value) {
  switch (value.kind) {
    case Value::Kind::truth: return "a truth value";
    case Value::Kind::number: return "a number";
    case Value::Kind::character: return "a character";
    case Value::Kind::text: return "a string";
    case Value::Kind::null: return "no value";
    case Value::Kind::object: return "an object";
    default: return "a collection";
  }
}

// As with 5 and "5", which print() shows alike.
std::string first_look_alike(const Value& wanted, const Value& got) {
  if (kind_of(wanted) != kind_of(got)) {
    const auto printed = [](const Value& value) {
      return lower(value.is_textual() ? value.text : text_of(plain_value(value), Dialect::python));
    };
    return printed(wanted) == printed(got)
               ? fmt::format(" That has {} where it should have {}.", kind_of(got), kind_of(wanted))
               : "";
  }
  std::string found;
  for (std::size_t i = 0; found.empty() && i < std::min(wanted.items.size(), got.items.size()); ++i)
    found = first_look_alike(wanted.items[i], got.items[i]);
  return found;
}

// Where two values print alike, or differ in nothing else.
std::string first_different_type(const Value& wanted, const Value& got) {
  const auto name_of = [](const Value& value) { return value.type.substr(value.type.find('.') + 1); };
  if (!wanted.type.empty() && !got.type.empty() && !got.type.ends_with(".primitive") &&
      wanted.type != got.type)
    return fmt::format(" That has the type {} where it should have {}.", visible(name_of(got)),
                       visible(name_of(wanted)));
  std::string found;
  for (std::size_t i = 0; found.empty() && i < std::min(wanted.items.size(), got.items.size()); ++i)
    found = first_different_type(wanted.items[i], got.items[i]);
  return found;
}

}  // namespace

std::string shown_value(const std::string& literal, Dialect dialect) {
  const Value value = plain_value(parse_value(literal));
  if (literal == "void") return "nothing";
  if (!value.can_be_shown()) return "a value of another type";
  return visible(shorten(text_of(value, dialect), longest_value));
}

Words word(const WrongResult& result, const std::string& call, Dialect dialect) {
  if (result.cut_short && result.wanted_exception.empty())
    return {"an exit", (result.wanted ? fmt::format("{} exited before it returned {}.", call,
                                                    shown_value(*result.wanted, dialect))
                                      : "Your code exited before the case had run to its end.") +
                           " Use `return`, and not exit()."};
  const std::string did = result.got ? "returned " + shown_value(*result.got, dialect) : "returned nothing";
  if (!result.wanted)
    return {"a missing exception",
            fmt::format("{} {}, but should raise {}.", call, result.got ? did : "raised no exception",
                        visible(result.wanted_exception))};
  const Value wanted = parse_value(*result.wanted);
  const Value got = parse_value(result.got.value_or(""));
  std::string other_type = first_different_type(wanted, got);
  if (other_type.empty()) other_type = first_look_alike(wanted, got);
  const std::string advice = result.printed_it     ? " It prints that; use `return` instead."
                             : !other_type.empty() ? other_type
                                                   : first_different_item(wanted, got);
  return {"a wrong result", fmt::format("{} {}, but should return {}.{}", call, did,
                                        shown_value(*result.wanted, dialect), advice)};
}

Words word(const FailedCheck& check) {
  Strings lines;
  for (const std::string& line : lines_of(check.message)) {
    if (!trim(line).empty()) lines.emplace_back(trim(line));
  }
  const std::string said = visible(shorten(join(lines, " "), 600));
  switch (check.kind) {
    case FailedCheck::Kind::false_alarm:
      return {"a test that is wrong",
              fmt::format("{} on a right program. Each test must pass on that.",
                          said.empty() ? "The tests fail, or do not run," : "The test " + said + " fails")};
    case FailedCheck::Kind::no_tests:
      return {"no tests", "No test was found in the file. Check how they are named."};
    case FailedCheck::Kind::not_caught:
      return {"a missing test", "Every test passes on this wrong program. Add one that fails on it."};
    default:
      return {"a failed test", said.empty() ? "An assertion of the test failed."
                                            : "The test failed: " + said + (said.ends_with('.') ? "" : ".")};
  }
}

Words word(const Misfit& misfit) {
  const std::string wanted = visible(misfit.wanted);
  const std::string found = visible(shorten(misfit.found, 200));
  const std::string said = visible(shorten(misfit.said, 200));
  const bool is_a_class = !contains(wanted, "(") && !wanted.empty() && wanted[0] != lower(wanted)[0];
  const std::string_view kind = !is_a_class ? "function"
                                : std::ranges::any_of(wanted, [](char c) { return c >= 'a' && c <= 'z'; })
                                    ? "class"
                                    : "class or constant";
  switch (misfit.how) {
    case Misfit::How::missing:
      return {fmt::format("a missing {}", kind), fmt::format("There is no {} {}.", kind, wanted)};
    case Misfit::How::misnamed:
      return {fmt::format("a misnamed {}", kind),
              fmt::format("There is no {} {}; did you mean {}, at {}?", kind, wanted, found,
                          line_words(misfit.place.line, misfit.cell))};
    case Misfit::How::other_signature:
      return {"a wrong signature", fmt::format("The task asks for {}, but {} has `{}`.", wanted,
                                               line_words(misfit.place.line, misfit.cell), found)};
    case Misfit::How::does_not_compile:
      return {"a compile error", fmt::format("{} cannot be called, because {} does not compile: {}.", wanted,
                                             line_words(misfit.place.line, misfit.cell), said)};
    default:
      return {"a function that cannot be used as asked",
              fmt::format("{} cannot be used as the task asks{}.", wanted.empty() ? "The code" : wanted,
                          said.empty() ? "" : ": " + said)};
  }
}

Words word(const Unbuilt& unbuilt) {
  const Built& built = unbuilt.built;
  switch (built.lack) {
    case Built::Lack::file:
      return {"a missing file",
              fmt::format("{} was not handed in.", visible(join(built.absent_files, " or ")))};
    case Built::Lack::source:
      return {"no source", "This case needs the source, and not a built program or a command."};
    case Built::Lack::driver:
      return {"another language", "Functions can be called only in C, C++, Python and Java."};
    case Built::Lack::same_language:
      return {"another language", "This part must be in the same language as the instructor's files."};
    default: break;
  }
  if (const auto& own = unbuilt.error)
    return {"a build error", fmt::format("{} does not compile. {}", visible(base_name(own->source.file)),
                                         visible(word(*own)))};
  const auto error = std::ranges::find_if(built.diagnostics, &Diagnostic::is_error);
  const bool is_placed = error != built.diagnostics.end() && error->place;
  return {"a build error",
          is_placed ? fmt::format("{} does not compile: {}.", visible(base_name(error->place->file)),
                                  visible(shorten(error->text, 200)))
                    : "The files that this case needs do not build together."};
}

}  // namespace grader
