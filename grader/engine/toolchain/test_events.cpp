#include "toolchain/test_events.hpp"

namespace grader {
namespace {

std::string unescaped_field(std::string_view field) {
  std::string text;
  for (std::size_t i = 0; i < field.size(); ++i) {
    const bool is_escape = field[i] == '\\' && i + 1 < field.size();
    const char next = field[is_escape ? ++i : i];
    text += !is_escape ? next : next == 'n' ? '\n' : next == 't' ? '\t' : next;
  }
  return text;
}

}  // namespace

std::string plan_for(const std::string& password, const Strings& passed_over) {
  std::string plan = password + "\n";
  for (const std::string& name : passed_over) plan += name + "\n";
  return plan;
}

std::vector<TestEvent> events_in(std::string_view output, const std::string& password) {
  const std::string mark = "\n" + password + "\t";
  std::vector<TestEvent> events;
  for (std::size_t at = 0; (at = output.find(mark)) != std::string_view::npos;) {
    const std::size_t end = output.find('\n', at + 1);
    if (end == std::string_view::npos) break;
    TestEvent& event = events.emplace_back(TestEvent{.printed = output.substr(0, at)});
    for (const std::string_view field : split(output.substr(at + mark.size(), end - at - mark.size()), '\t'))
      event.fields.push_back(unescaped_field(field));
    output.remove_prefix(end + 1);
  }
  return events;
}

}  // namespace grader
