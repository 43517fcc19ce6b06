#pragma once

#include "suite/key.hpp"

namespace grader {

Form<Strings> player_form();
// As JSON. Its keys are added to those that are inherited.
Form<std::string> with_form();

}  // namespace grader
