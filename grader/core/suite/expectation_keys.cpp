#include "suite/expectation_keys.hpp"

#include <fmt/format.h>

#include "suite/forms.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {

Form<Case> stdout_form() {
  const auto read = [](const Node& node, Case& target, const Files& files) {
    target.form = Case::Form::literal;
    if (node.kind != Node::Kind::map) {
      target.expected.output = node.as_text();
      return;
    }
    node.allow_keys({"from"});
    target.output_file = joined_path(folder_of(*node.file), node.require("from", "expected.txt").as_text());
    try {
      target.expected.output = files.read(target.output_file);
    } catch (const Error& error) {
      node.reject(fmt::format("{}; give a path relative to this file", error.what()));
    }
  };
  const auto write = [](const Case& wanted, const Case&, Spot spot) {
    return wanted.form == Case::Form::literal ? yaml_scalar(wanted.expected.output, spot) : "";
  };
  const std::string text = forms::text().schema;
  return {read, write, any_of_schema({text, object_schema({property_schema("from", "", text)}, {"from"})})};
}

Form<Case> contains_form() {
  const auto read = [](const Node& node, Case& target, const Files&) {
    target.form = Case::Form::texts;
    target.texts = node.as_strings();
    if (target.texts.empty() || has(target.texts, ""))
      node.reject(
          "any output contains an empty text; list what must be printed, or write `ignore: [output]`");
    for (const std::string& text : target.texts)
      target.expected.output += text.ends_with('\n') ? text : text + "\n";
  };
  const auto write = [](const Case& wanted, const Case&, Spot) {
    return wanted.form == Case::Form::texts ? yaml_list(wanted.texts) : "";
  };
  return {read, write, forms::texts().schema};
}

Form<std::optional<int>> exit_form() {
  static constexpr int highest = 255;
  const auto read = [](const Node& node) {
    if (node.as_text() == "nonzero") return any_failing_status;
    if (std::ranges::any_of(node.text, is_letter))
      node.reject(fmt::format("\"exit\" is {}; write a status from 0 to {}, or `nonzero`",
                              in_quotes(node.text), highest));
    return static_cast<int>(node.as_integer(0, highest));
  };
  const auto write = [](int status) {
    return status == any_failing_status ? std::string("nonzero") : std::to_string(status);
  };
  return forms::maybe(forms::plain<int>(
      read, write, any_of_schema({forms::whole<int>(0, highest).schema, R"({"const": "nonzero"})"})));
}

Form<Strings> kept_files_form() {
  const auto read = [](const Node& node) {
    constexpr std::size_t most = 16;
    Strings names;
    for (const Node* item : node.as_list()) {
      const std::string& name = item->as_text();
      if (name.empty() || !stays_inside(name) || name.ends_with('/') || name == "." || contains(name, "*"))
        item->reject(
            fmt::format("{} does not name one file in the program's folder; use a name such as plot.png",
                        in_quotes(name)));
      if (!has(names, name)) names.push_back(name);
    }
    if (names.size() > most) node.reject(fmt::format("a case keeps at most {} files; name fewer", most));
    return names;
  };
  return forms::plain<Strings>(read, yaml_list, forms::texts().schema);
}

}  // namespace grader
