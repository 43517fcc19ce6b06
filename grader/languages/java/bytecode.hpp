#pragma once

// The instructions of a method, as chapter 6 of the virtual machine's specification has them. What is damaged
// throws std::out_of_range.

#include <map>

#include "languages/java/class_file.hpp"

namespace grader {

// In a method's Code attribute.
inline constexpr std::size_t first_instruction = 14;

// Where each starts in that attribute, and then where the last ends.
std::vector<std::size_t> instruction_starts(std::string_view code);

// The attribute with an `invokestatic` of each of these constants, just after the instruction that ends
// there. Only that instruction leads to the call. The names of variables are dropped.
std::string with_calls(std::string code, const ClassFile& file,
                       const std::map<std::size_t, std::size_t>& calls);

}  // namespace grader
