#pragma once

#include "model/student_report.hpp"

namespace grader {

// The brief of a sealed Writeup, without the time that it takes to read the rest.
std::optional<Brief> unseal_brief(const std::string& key, std::string_view sealed);

}  // namespace grader
