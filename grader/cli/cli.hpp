#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace grader {

int run_cli(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& errors);

}  // namespace grader
