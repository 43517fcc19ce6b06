#include "report/formats/format.hpp"

namespace grader {

#define FORMAT(function) Format function();
#include "report/formats/formats.def"
#undef FORMAT

const std::vector<Format>& formats() {
  static const std::vector<Format> all{
#define FORMAT(function) function(),
#include "report/formats/formats.def"
#undef FORMAT
  };
  return all;
}

}  // namespace grader
