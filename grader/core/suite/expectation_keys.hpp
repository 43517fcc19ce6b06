#pragma once

#include "model/suite.hpp"
#include "suite/key.hpp"

namespace grader {

Form<Case> stdout_form();
Form<Case> contains_form();
Form<std::optional<int>> exit_form();
Form<Strings> kept_files_form();

}  // namespace grader
