#pragma once

#include <set>

#include "model/adjustment.hpp"
#include "model/roll.hpp"
#include "model/suite.hpp"

namespace grader {

// adjustments.csv, as bytes.

inline constexpr std::string_view adjustments_file = "adjustments.csv";

// The rows, with students and items as the roll and the suite spell them. It is an error if one that is in
// force names what they lack, or has a value out of range.
std::vector<Adjustment> read_adjustments(std::string_view bytes, const std::string& file, const Suite& suite,
                                         const Roll& roll);

// The same for rows that are to follow those in the file.
std::vector<Adjustment> as_valid(std::vector<Adjustment> rows, const std::vector<Adjustment>& earlier,
                                 const Suite& suite, const Roll& roll);

// That part of the check which must wait until the class has been examined.
void require_known_mistakes(const std::vector<Adjustment>& rows, const std::string& file,
                            const std::set<std::string>& ids);

}  // namespace grader
