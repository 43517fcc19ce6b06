#pragma once

// Which files, packages and classes a Java program has.

#include "source/tokens.hpp"
#include "toolchain/command.hpp"

namespace grader {

struct JavaType {
  std::string name;
  bool is_public = false;
};

// Those that stand in no other.
std::vector<JavaType> types_in(const Tokens& code);

// Java insists that a public class is in a file of its name, which an LMS does not keep.
LaidOut lay_out_java(const std::string& unit, const Submission& submission, const BuildOptions& options);

// One of the main file's, and of those the one that the launcher of every version starts, or that has the
// file's name.
std::string main_class_among(const FileSet& made, const std::string& source);

std::string package_line_of(const std::string& text);

}  // namespace grader
