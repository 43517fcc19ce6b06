#pragma once

#include <cstddef>
#include <string_view>

namespace grader {

// libarchive checks no gzip's checksum, and takes a tar that stops between two files for a whole one. This
// unpacks at most `limit` bytes to make sure.
bool is_a_whole_tar(std::string_view bytes, std::size_t limit);

}  // namespace grader
