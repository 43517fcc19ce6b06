#include "suite/forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "suite/notation.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {

namespace forms {
namespace {

// YAML's own types are not used: 010 and no are text like any other.
constexpr const char* text_schema = R"({"type": ["string", "number", "boolean", "null"]})";

// A number with a unit, such as 1.5s or 256MB.
double read_quantity(const Node& node, const std::map<std::string, double>& units, double most,
                     std::string_view example) {
  const std::string text = lower(node.as_text());
  const std::size_t unit_start = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = parse_number<double>(text.substr(0, unit_start));
  const auto unit = units.find(std::string(trim(text.substr(unit_start))));
  if (!number || unit == units.end() || *number * unit->second < 1 || *number * unit->second > most)
    node.reject(fmt::format("{} is {}; write {}", in_quotes(node.key), in_quotes(node.text), example));
  return *number * unit->second;
}

void read_paths(const Node& node, Strings& paths, const Files& files) {
  for (const Node* item : node.as_list()) {
    const std::string path = joined_path(folder_of(*node.file), item->as_text());
    const auto found = files.find(path);
    if (!found)
      item->reject(
          fmt::format("there is no file {}; give a path relative to this file", in_quotes(path, 300)));
    paths.push_back(*found);
  }
}

void read_contents(const Node& node, FileSet& contents, const Files& files) {
  for (const Node& item : node.as_map()) {
    if (!stays_inside(item.key) || item.key.ends_with('/') || item.key == ".")
      item.reject(fmt::format("{} is not inside the program's folder; use a name such as data.txt",
                              in_quotes(item.key)));
    if (item.kind != Node::Kind::map) {
      contents[item.key] = item.as_text();
      continue;
    }
    item.allow_keys({"from"});
    const std::string source = joined_path(folder_of(*item.file), item.require("from", "data.txt").as_text());
    try {
      contents[item.key] = files.read(source);
    } catch (const Error& error) {
      item.reject(fmt::format("{}; give a path relative to this file", error.what()));
    }
  }
}

std::string write_contents(const FileSet& contents, const FileSet& inherited, Spot /*spot*/) {
  Strings written;
  for (const auto& [name, bytes] : contents) {
    if (!inherited.contains(name) || inherited.at(name) != bytes)
      written.push_back(yaml_scalar(name) + ": " + yaml_scalar(bytes));
  }
  return "{" + join(written, ", ") + "}";
}

std::string write_text(const std::string& text) { return yaml_scalar(text); }

}  // namespace

Form<bool> truth() {
  return plain<bool>(
      &Node::as_bool, [](bool value) { return value ? "true" : "false"; }, R"({"type": "boolean"})");
}

Form<std::string> text() { return plain<std::string>(&Node::as_text, write_text, text_schema); }

Form<std::string> regex() {
  const auto read = [](const Node& node) {
    if (const auto error = pattern_error(node.as_text()))
      node.reject(fmt::format("bad regex: {}; mend it (RE2 syntax)", visible(*error)));
    return node.text;
  };
  return plain<std::string>(read, write_text, text_schema);
}

Form<std::string> choice(const Strings& choices) {
  return plain<std::string>([choices](const Node& node) { return node.as_choice(choices); }, write_text,
                            R"({"enum": [")" + join(choices, "\", \"") + "\"]}");
}

Form<Strings> texts() {
  return plain<Strings>(&Node::as_strings, yaml_list, one_or_list_schema(text_schema));
}

Form<Strings> words() {
  return plain<Strings>(
      [](const Node& node) {
        return node.kind == Node::Kind::text ? words_of(node.text) : node.as_strings();
      },
      yaml_list, texts().schema);
}

Form<Strings> paths() { return {read_paths, texts().write, texts().schema}; }

Form<FileSet> contents() {
  const std::string from = object_schema({property_schema("from", "", text_schema)}, {"from"});
  return {read_contents, write_contents,
          R"({"type": "object", "additionalProperties": )" + any_of_schema({text_schema, from}) + "}"};
}

Form<double> number(double least, double most) {
  return plain<double>([=](const Node& node) { return node.as_number(least, most); },
                       [](double value) { return fmt::format("{}", value); },
                       fmt::format(R"({{"type": "number", "minimum": {}, "maximum": {}}})", least, most));
}

Form<Milliseconds> duration() {
  const auto read = [](const Node& node) {
    return static_cast<Milliseconds>(
        read_quantity(node, {{"ms", 1}, {"s", 1000}, {"", 1000}, {"min", 60'000}}, 3'600'000,
                      "a time from 1ms to 60min, such as 2s or 500ms"));
  };
  const auto write = [](Milliseconds span) {
    return span % 1000 == 0 ? fmt::format("{}s", span / 1000) : fmt::format("{}ms", span);
  };
  return plain<Milliseconds>(read, write,
                             R"({"type": ["string", "number"], "pattern": "^[0-9.]+ ?(ms|s|min)?$"})");
}

Form<std::size_t> size(std::size_t most) {
  const auto read = [most](const Node& node) {
    constexpr double kb = kilobyte;
    constexpr double mb = megabyte;
    return static_cast<std::size_t>(read_quantity(
        node, {{"b", 1}, {"kb", kb}, {"kib", kb}, {"mb", mb}, {"mib", mb}, {"gb", kb * mb}, {"gib", kb * mb}},
        static_cast<double>(most),
        fmt::format("a size with its unit, such as 64KB or 256MB, up to {}", size_text(most))));
  };
  const auto write = [](std::size_t bytes) {
    return replace_all(replace_all(size_text(bytes), " bytes", "B"), " ", "");
  };
  return plain<std::size_t>(read, write, R"({"type": "string", "pattern": "^[0-9.]+ ?([KkMmGg]i?)?[Bb]$"})");
}

}  // namespace forms

}  // namespace grader
