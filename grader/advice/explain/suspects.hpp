#pragma once

#include "explain/inquiry.hpp"

namespace grader {

// Gives each mistake the lines that may have to change, and a fix if one tweak makes every case pass.
void name_suspects(std::vector<Mistake>& mistakes, const Inquiry& inquiry);

}  // namespace grader
