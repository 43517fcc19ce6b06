#pragma once

#include "report/student.hpp"

namespace grader {

// Why a mark is not the one that was published before, when the cases had these names.
std::string why_mark_moved(const Standing& before, const Strings& cases_before, const MarkedStudent& student,
                           const Writeup& writeup, const Suite& suite);

}  // namespace grader
