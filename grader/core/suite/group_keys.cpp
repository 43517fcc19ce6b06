#include "suite/forms.hpp"
#include "suite/tables.hpp"

namespace grader {
namespace {

Form<Constants> constants_form() {
  const auto read = [](const Node& map, Constants& constants, const Files&) {
    for (const Node& item : map.as_map()) {
      if (trim(item.as_text()).empty() || contains(trim(item.text), "\n"))
        item.reject("a constant's value must be one line of code, such as 5");
      constants[item.key] = trim(item.text);
    }
  };
  return {read, forms::contents().write,
          R"({"type": "object", "additionalProperties": )" + forms::text().schema + "}"};
}

Form<Group> build_form() {
  const Form<Group> map = forms::map_of<Group>(
      {key<&Group::student_files>("student", forms::maybe(forms::texts()))}, {"student"});
  const auto read = [map](const Node& node, Group& group, const Files& files) {
    map.read(node, group, files);
    if (node.require("student", "[board.cpp]").as_list().empty())
      node.reject("this builds none of the student's files; name at least one");
  };
  return {read,
          [map](const Group& group, const Group& inherited, Spot spot) {
            return group.student_files ? map.write(group, inherited, spot) : "";
          },
          map.schema};
}

}  // namespace

const Keys<Group>& group_keys() {
  using namespace forms;
  static const Keys<Group> keys{
      key<&Group::name>("name", text()),
      key<&Group::points>("points", maybe(number(0, 1'000'000)),
                          "Shared among its cases in proportion to their own."),
      key<&Group::needs>("needs", texts(), "It scores only if every case of these groups passed."),
      key<&Group::all_or_nothing>("all-or-nothing", truth(),
                                  "It scores only if every case of its own passed."),
      {"build", "The student's files in its build. The reference supplies the others.", build_form()},
      key<&Group::constants>("constants", constants_form(), "Other values for named constants or macros."),
  };
  return keys;
}

}  // namespace grader
