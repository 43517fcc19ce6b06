#pragma once

#include <span>

namespace grader {

// The warden's side of view.hpp. It moves this process into new user and mount namespaces, takes the steps,
// and makes the result its root. It allocates nothing. On failure, errno says why.
bool enter_view(std::span<char* const> steps);

}  // namespace grader
