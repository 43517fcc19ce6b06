#pragma once

// Right programs agree because they are right. Two that go wrong in one rare way have some other reason.

#include <map>

#include "model/student_report.hpp"

namespace grader {

struct SharedFault {
  // Of a mistake, its label. Otherwise the two print the same wrong output in these cases.
  std::string mistake;
  std::vector<std::size_t> cases;
  // How many more students have it.
  std::size_t others = 0;
};

using PairOfPrograms = std::pair<std::size_t, std::size_t>;
using SharedFaults = std::map<PairOfPrograms, std::vector<SharedFault>>;

SharedFaults rare_faults_shared(const std::vector<const Brief*>& students);

}  // namespace grader
