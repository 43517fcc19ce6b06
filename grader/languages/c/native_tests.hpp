#pragma once

#include "toolchain/framework.hpp"

namespace grader {

// What differs between the test frameworks for C and C++. Each has a driver in frameworks/.
struct NativeFramework {
  std::string title;
  std::string package;
  // A regex for the file name of its header.
  std::string header;
  // Macros for the tests and the driver alike, and those that make the driver's unit hold the framework.
  Strings defines;
  Strings drivers_defines;
  Strings libraries;
  // Otherwise the driver has the only one.
  bool runs_their_main = false;
};

// Each file of tests is compiled by itself, so it is not compiled again for a student with the same headers.
Build build_native_tests(const TestJob& job, const NativeFramework& framework, Workshop& workshop);

inline constexpr const char* native_unfit_statement = "grader_unfit({}, {});";

}  // namespace grader
