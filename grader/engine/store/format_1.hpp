#pragma once

#include <functional>

#include "store/saved.hpp"

namespace grader {

// Results folders of format 1, which kept finished reports and no evidence. Nothing for what is damaged.

std::optional<Record> record_of_format_1(const std::string& student, std::string_view sealed);

// `record_of` gives each student's, for the grounds of their mark.
std::optional<Manifest> manifest_of_format_1(
    std::string_view json, const std::function<std::optional<Record>(const std::string&)>& record_of);

}  // namespace grader
