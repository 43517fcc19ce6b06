#include "mark/items.hpp"

#include "text/strings.hpp"

namespace grader {

std::optional<Place> line_of_item(std::string_view item) {
  const std::size_t colon = item.rfind(':');
  if (!item.starts_with(on_a_line) || colon <= on_a_line.size()) return std::nullopt;
  const int line = parse_number<int>(trim(item.substr(colon + 1))).value_or(0);
  if (line < 1) return std::nullopt;
  return Place{std::string(trim(item.substr(on_a_line.size(), colon - on_a_line.size()))), line};
}

bool is_only_words(std::string_view item) { return item == "comment" || item.starts_with(on_a_line); }

bool is_about_the_program(std::string_view item) {
  return !one_of(item, {"due", "attempt", "handed-in", "marker"});
}

}  // namespace grader
