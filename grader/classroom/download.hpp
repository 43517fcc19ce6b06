#pragma once

#include "classroom/lms/lms.hpp"
#include "model/suite.hpp"

namespace grader {

// Works out where the entries came from, unless `chosen` says so, and whose each is.
Download recognise_download(const std::vector<Entry>& entries, const Spool& spool, const Suite& suite,
                            bool from_archive, const std::string& chosen);

}  // namespace grader
