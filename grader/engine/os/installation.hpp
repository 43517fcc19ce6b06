#pragma once

#include <string>
#include <string_view>

#include "os/files.hpp"

namespace grader {

// The build folder and every package share one layout: bin/, lib/grader/ and share/grader/.
fs::path own_executable();
fs::path helper_folder();
fs::path data_folder();

std::string_view version();
// Changes with every build of the grader, so that nothing stale is taken from a cache or a results folder.
const std::string& build_stamp();

}  // namespace grader
