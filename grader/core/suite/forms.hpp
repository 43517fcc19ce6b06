#pragma once

#include <fmt/format.h>

#include <functional>

#include "suite/key.hpp"

namespace grader {

// The kinds of value that keys share.
namespace forms {

// For a value that owes nothing to the inherited one.
template <typename Value, typename Read, typename Write>
Form<Value> plain(Read read, Write write, std::string schema) {
  return {[read](const Node& node, Value& value, const Files&) { value = std::invoke(read, node); },
          [write](const Value& value, const Value&, Spot) { return write(value); }, std::move(schema)};
}

Form<bool> truth();
Form<std::string> text();
Form<std::string> regex();
Form<std::string> choice(const Strings& choices);
Form<Strings> texts();
// A list, or one line to be split at spaces.
Form<Strings> words();
// Of files that exist, relative to the YAML file.
Form<Strings> paths();
// Added to those that are inherited.
Form<FileSet> contents();
Form<double> number(double least, double most);
Form<Milliseconds> duration();
Form<std::size_t> size(std::size_t most);

// `names` are in the order of the enum's values.
template <typename Enum>
Form<Enum> enumerated(const Strings& names) {
  return plain<Enum>(
      [names](const Node& node) {
        return static_cast<Enum>(std::ranges::find(names, node.as_choice(names)) - names.begin());
      },
      [names](Enum value) { return names.at(static_cast<std::size_t>(value)); }, choice(names).schema);
}

template <typename Whole>
Form<Whole> whole(long long least, long long most) {
  return plain<Whole>([=](const Node& node) { return static_cast<Whole>(node.as_integer(least, most)); },
                      [](Whole value) { return std::to_string(value); },
                      fmt::format(R"({{"type": "integer", "minimum": {}, "maximum": {}}})", least, most));
}

template <typename Value>
Form<std::optional<Value>> maybe(const Form<Value>& form) {
  using Maybe = std::optional<Value>;
  return {
      [form](const Node& node, Maybe& value, const Files& files) { form.read(node, value.emplace(), files); },
      [form](const Maybe& value, const Maybe&, Spot spot) {
        return value ? form.write(*value, {}, spot) : "";
      },
      form.schema};
}

template <typename Owner>
Form<Owner> map_of(const Keys<Owner>& keys, const Strings& required = {}) {
  const auto read = [keys](const Node& node, Owner& owner, const Files& files) {
    node.allow_keys(names_of(keys));
    read_keys(keys, node, owner, files);
  };
  const auto write = [keys](const Owner& owner, const Owner& inherited, Spot) {
    return "{" + join(write_keys(keys, owner, inherited, {}), ", ") + "}";
  };
  return {read, write, object_schema(properties_of(keys), required)};
}

// A map, or a short way to write its commonest use.
template <typename Value>
Form<Value> or_short(const Form<Value>& map, const Form<Value>& brief) {
  return {[=](const Node& node, Value& value, const Files& files) {
            (node.kind == Node::Kind::map ? map : brief).read(node, value, files);
          },
          [=](const Value& value, const Value& inherited, Spot spot) {
            const std::string text = brief.write(value, inherited, spot);
            return text.empty() ? map.write(value, inherited, spot) : text;
          },
          any_of_schema({brief.schema, map.schema})};
}

}  // namespace forms

}  // namespace grader
