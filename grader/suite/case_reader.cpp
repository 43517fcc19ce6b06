#include "suite/case_reader.hpp"

#include "dialogue/notation.hpp"
#include "support/error.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

// A number with a unit, such as 1.5s or 256MB.
double read_quantity(const Node& node, const std::map<std::string, double>& units, double most,
                     std::string_view example) {
  const std::string text = lower(node.as_text());
  const std::size_t unit_start = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = parse_number<double>(text.substr(0, unit_start));
  const auto unit = units.find(std::string(trim(text.substr(unit_start))));
  if (!number || unit == units.end() || *number * unit->second < 1 || *number * unit->second > most) {
    node.reject(fmt::format("{} is {}; write {}", in_quotes(node.key), in_quotes(node.text), example));
  }
  return *number * unit->second;
}

milliseconds read_duration(const Node& node) {
  return milliseconds(
      static_cast<long long>(read_quantity(node, {{"ms", 1}, {"s", 1000}, {"", 1000}, {"min", 60'000}},
                                           3'600'000, "a time from 1ms to 60min, such as 2s or 500ms")));
}

std::size_t read_size(const Node& node, std::size_t most) {
  constexpr double kb = kilobyte;
  constexpr double mb = megabyte;
  return static_cast<std::size_t>(read_quantity(
      node, {{"b", 1}, {"kb", kb}, {"kib", kb}, {"mb", mb}, {"mib", mb}, {"gb", kb * mb}, {"gib", kb * mb}},
      static_cast<double>(most),
      fmt::format("a size with its unit, such as 64KB or 256MB, up to {}", size_text(most))));
}

void read_limits(const Node& node, Limits& limits) {
  node.allow_keys({"time", "wall", "memory", "output", "file-size", "processes"});
  constexpr std::size_t gigabyte = 1024 * megabyte;
  for (const Node& item : node.items) {
    if (item.key == "time") limits.time = read_duration(item);
    if (item.key == "wall") limits.wall = read_duration(item);
    if (item.key == "memory") limits.memory = read_size(item, 64 * gigabyte);
    if (item.key == "output") limits.output = read_size(item, gigabyte);
    if (item.key == "file-size") limits.file_size = read_size(item, gigabyte);
    if (item.key == "processes") limits.processes = static_cast<std::size_t>(item.as_integer(1, 1024));
  }
}

void read_rand(const Node& node, Rand& rand) {
  rand.script.clear();
  if (node.kind != Node::Kind::list) {
    rand.library = node.as_choice({"msvc", "glibc", "apple", "musl"});
    return;
  }
  constexpr std::size_t longest_script = 8000;
  if (node.items.empty() || node.items.size() > longest_script) {
    node.reject(fmt::format("\"rand\" must list from 1 to {} values, such as [41, 7]", longest_script));
  }
  for (const Node& item : node.items) rand.script.push_back(static_cast<int>(item.as_integer(0, INT_MAX)));
}

Ignore read_ignore(const Node& node) {
  Ignore ignore;
  Strings names;
  for (const auto& [name, field] : ignore_names) names.emplace_back(name);
  for (const Node* item : node.as_list()) {
    for (const auto& [name, field] : ignore_names)
      ignore.*field = ignore.*field || item->as_choice(names) == name;
  }
  return ignore;
}

Tolerance read_tolerance(const Node& node) {
  constexpr double largest = 1e18;
  if (node.kind != Node::Kind::map) return {.absolute = node.as_number(0, largest)};
  node.allow_keys({"absolute", "relative", "exact-integers"});
  Tolerance tolerance;
  for (const Node& item : node.items) {
    if (item.key == "absolute") tolerance.absolute = item.as_number(0, largest);
    if (item.key == "relative") tolerance.relative = item.as_number(0, largest);
    if (item.key == "exact-integers") tolerance.exact_integers = item.as_bool();
  }
  return tolerance;
}

void read_files(const Node& node, FileSet& files) {
  for (const Node& item : node.as_map()) {
    if (!stays_inside(item.key) || item.key.ends_with('/') || item.key == ".") {
      item.reject(fmt::format("{} is not inside the program's folder; use a name such as data.txt",
                              in_quotes(item.key)));
    }
    if (item.kind != Node::Kind::map) {
      files[item.key] = item.as_text();
      continue;
    }
    item.allow_keys({"from"});
    const fs::path source = fs::path(*item.file).parent_path() / item.require("from", "data.txt").as_text();
    const auto bytes = read_if_present(source, largest_yaml_file);
    if (!bytes)
      item.reject(fmt::format("cannot read {}: {}; give a path relative to this file", source.string(),
                              describe_errno()));
    files[item.key] = *bytes;
  }
}

Strings read_input(const Node& node) {
  if (node.kind == Node::Kind::text) return lines_of(node.text);
  Strings lines;
  for (const Node* item : node.as_list()) {
    const std::string& text = item->as_text();
    append(lines, text.empty() ? Strings{""} : lines_of(text));
  }
  return lines;
}

Expectation read_transcript(const Node& node) {
  try {
    return parse_notation(node.as_text());
  } catch (const NotationError& error) {
    fail("{}:{}: {}", *node.file, node.block_text ? node.line + error.line : node.line, error.what());
  }
}

void read_dialogue(const Node& map, Case& target) {
  const Node* transcript = map.find("transcript");
  const Node* input = map.find("input");
  const Node* output = map.find("stdout");
  if (transcript != nullptr) {
    if (input != nullptr || output != nullptr) {
      (input != nullptr ? input : output)
          ->reject("a transcript already holds the input and the output; remove this key, or the transcript");
    }
    target.form = Case::Form::transcript;
    target.expected = read_transcript(*transcript);
    target.input = input_of(target.expected.typed);
    return;
  }
  if (input != nullptr) target.input = read_input(*input);
  target.form = output != nullptr ? Case::Form::literal : Case::Form::from_reference;
  if (output != nullptr) target.expected.output = output->as_text();
}

}  // namespace

const Strings& inherited_keys() {
  static const Strings keys{"rand", "clock", "limits", "order",  "ignore", "tolerance",
                            "args", "exit",  "files",  "points", "hint",   "hidden"};
  return keys;
}

void read_inherited(const Node& map, Case& target) {
  constexpr long long latest_clock = 9'000'000'000;  // nanoseconds since 1970 must fit in 64 bits
  for (const Node& item : map.items) {
    if (item.key == "rand") read_rand(item, target.conditions.rand);
    if (item.key == "clock") target.conditions.clock = item.as_integer(0, latest_clock);
    if (item.key == "limits") read_limits(item, target.conditions.limits);
    if (item.key == "args") target.conditions.args = item.as_strings();
    if (item.key == "files") read_files(item, target.conditions.files);
    if (item.key == "order") target.comparison.order = item.as_bool();
    if (item.key == "ignore") target.comparison.ignore = read_ignore(item);
    if (item.key == "tolerance") target.comparison.tolerance = read_tolerance(item);
    if (item.key == "exit") target.exit_code = static_cast<int>(item.as_integer(0, 255));
    if (item.key == "points") target.points = item.as_number(0, 1'000'000);
    if (item.key == "hint") target.hint = trim(item.as_text());
    if (item.key == "hidden") target.hidden = item.as_bool();
  }
}

Case read_case(const Node& map, const Case& defaults) {
  Strings keys{"name", "transcript", "input", "stdout", "expect-files"};
  append(keys, inherited_keys());
  map.allow_keys(keys);
  Case result = defaults;
  result.file = *map.file;
  result.line = map.line;
  const Node& name = map.require("name", "two-players");
  result.name = name.as_text();
  if (trim(result.name).empty() || contains(result.name, "\n"))
    name.reject("a case's name must be one line of text; check its quotes");
  read_inherited(map, result);
  read_dialogue(map, result);
  if (const Node* files = map.find("expect-files")) read_files(*files, result.expected_files);
  if (result.expected.holes.empty() && result.expected.output.size() > result.conditions.limits.output) {
    map.reject(
        fmt::format("the expected output is over the output limit of {}, so no program could pass; raise "
                    "`limits: {{output: ...}}`",
                    size_text(result.conditions.limits.output)));
  }
  return result;
}

}  // namespace grader
