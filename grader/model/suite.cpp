#include "model/suite.hpp"

#include <tuple>

namespace grader {

bool Case::is_bulk() const {
  constexpr std::size_t most_lines_in_order = 20'000;
  constexpr std::size_t most_lines_otherwise = 2'000;
  if (form != Form::literal && comparison.order) return input.size() > most_lines_in_order;
  return input.size() > most_lines_otherwise || expected.output.size() > 256 * kilobyte;
}

Suite without_whereabouts(Suite suite) {
  suite.given_as = suite.location = "";
  suite.files = suite.reference = suite.starter = {};
  for (Case& each : suite.cases) std::tie(each.file, each.line) = std::pair("", 0);
  return suite;
}

}  // namespace grader
