#pragma once

#include "model/suite.hpp"
#include "suite/key.hpp"

namespace grader {

const Form<TestSet>& tests_form();
const Form<TestSet>& student_tests_form();

// An entry of `cases` that gives keys to the tests whose names match.
const Keys<Case>& keys_for_tests();

}  // namespace grader
