#pragma once

#include "model/suite.hpp"
#include "suite/key.hpp"

namespace grader {

// Every key of a suite.

// Those of a case that a file may also set, for all of its cases.
const Keys<Case>& inherited_keys();
// All of a case's.
const Keys<Case>& case_keys();
// Those of the whole suite, less `format`, `cases` and the inherited ones.
const Keys<Suite>& setting_keys();

// Those of the settings that may also stand in a file of their own, with `rules`.
const Keys<Suite>& rubric_keys();

// Those of a group, less `cases` and the inherited ones.
const Keys<Group>& group_keys();

const Strings& rand_libraries();

}  // namespace grader
