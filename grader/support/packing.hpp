#pragma once

#include "support/files.hpp"
#include "support/text.hpp"

// Any bytes, one after another, for the grader's own scratch data.
namespace grader {

std::string pack(const Strings& fields);
Strings unpack(std::string_view packed);

// With a checksum that covers the key too, so damage, or a file under the wrong name, reads as nothing.
std::string seal(const std::string& key, const FileSet& files);
std::optional<FileSet> unseal(const std::string& key, std::string_view sealed);

}  // namespace grader
