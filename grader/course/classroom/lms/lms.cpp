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

const Lms* lms_called(std::string_view name) {
  const auto found = std::ranges::find(known_lms(), name, &Lms::name);
  return found == known_lms().end() ? nullptr : &*found;
}

}  // namespace grader
