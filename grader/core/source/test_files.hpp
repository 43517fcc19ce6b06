#pragma once

// The files of a course's own tests, as text. Every change keeps the lines' numbers.

#include "model/submission.hpp"
#include "model/suite.hpp"

namespace grader {

// A function with a body in braces, which stands in no other.
struct BracedFunction {
  std::string name;
  int first_line = 0;
  int last_line = 0;
  // Where it starts, with its annotations; where its body opens; and where it ends.
  std::size_t start = 0;
  std::size_t body = 0;
  std::size_t end = 0;
};

std::vector<BracedFunction> braced_functions_in(std::string_view text);

// With the statement as all that the function does.
std::string with_body(std::string_view text, const BracedFunction& function, std::string_view statement);

// The set's files, less the source of these tests.
FileSet without_tests(const TestSet& set, const std::vector<ListedTest>& tests, const Languages& languages);

// The test, as far as the end of the statement at `line`, or whole if that is not in it.
std::string code_of_test(const ListedTest& test, std::string_view text, int line);

}  // namespace grader
