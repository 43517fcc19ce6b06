#pragma once

#include "model/suite.hpp"
#include "suite/key.hpp"

namespace grader {

Form<Strings> player_form();
// As JSON. Its keys are added to those that are inherited.
Form<std::string> with_form();
Form<Case::Ends> ends_form();

}  // namespace grader
