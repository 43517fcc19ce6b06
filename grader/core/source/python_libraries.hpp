#pragma once

#include "model/submission.hpp"
#include "model/suite.hpp"

namespace grader {

// Sets `Language::imported`, from a Python program and from the suite's code that runs with it.
void note_imports(Submission& submission, const Suite& suite);

// The name by which pip knows a well-known library. Nothing for any other module, which may be a misspelling
// or a file that was not handed in.
std::optional<std::string> package_of(std::string_view module);

bool is_a_window_library(std::string_view module);

// The script that a notebook is run as. Jupyter would not take numpy.ipynb for NumPy, so Python must not.
std::string script_to_run(const std::string& notebook);

}  // namespace grader
