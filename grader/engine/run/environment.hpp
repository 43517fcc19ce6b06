#pragma once

#include "run/program.hpp"

namespace grader {

inline constexpr std::string_view system_path = "/usr/local/bin:/usr/bin:/bin";
// Beside the shim. It holds the one locale that programs have.
inline constexpr const char* locale_folder = "locale";

// The whole environment of a sandboxed process. Nothing in it comes from the grader's own.
Strings environment_for(const Program& program, const RunRequest& request, const fs::path& scratch,
                        const fs::path& shim);

}  // namespace grader
