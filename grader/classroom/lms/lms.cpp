#include "classroom/lms/lms.hpp"

namespace grader {

#define LMS(function) Lms function();
#include "classroom/lms/lms.def"
#undef LMS

const std::vector<Lms>& known_lms() {
  static const std::vector<Lms> all{
#define LMS(function) function(),
#include "classroom/lms/lms.def"
#undef LMS
  };
  return all;
}

std::optional<std::size_t> GradeSheet::column_called(std::initializer_list<std::string_view> names) const {
  for (std::size_t i = 0; i < header().cells.size(); ++i) {
    if (has(names, lower(header().at(i)))) return i;
  }
  return std::nullopt;
}

std::optional<double> number_in_cell(std::string text) {
  const std::size_t point = text.find_last_of(".,");
  const bool thousands = point != std::string::npos && text.size() - point == 4 && text[point] == ',';
  if (point != std::string::npos && !thousands) text[point] = '!';
  std::erase_if(text, [](char c) { return c == '.' || c == ','; });
  return parse_number<double>(replace_all(text, "!", "."));
}

}  // namespace grader
