#include "rules/comments.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

std::string missing(const std::string& top) {
  return join(missing_from_header(tokenize(top + "\nint main() {}\n")), ", ");
}

TEST(Header, IsFoundHoweverItIsLaidOut) {
  for (const char* top :
       {"// Nguyen Van An\n// Student ID: alee7\n// an@example.com",
        "// Homework 2 by A. Lee\n// 1155000001\n// a@example.com",
        "// Name: Ada Example\n// Student ID: 1155000001\n// E-mail: ada@example.com",
        "/* Ada Example, 1155000001, ada@example.com */",
        "/*****\n * EXAMPLE Ada\n * s1155000001\n * ada@example.com\n *****/",
        "// 陳大文 1155000001 ada@example.com",
        "#include \"stdafx.h\"\n// Author: Ada\n// SID: A12B34\n// ada@example.com",
        "// 陳大文\n// 1155000001\n// ada@example.com",
        "// 姓名：陳大文\n// 學號：1155000001\n// 電郵：ada@example.com",
        "// Student Name : Ada Example\n// ID : 1155 000 001\n// Email : 1155000001@example.com"}) {
    EXPECT_EQ(missing(top), "") << top;
  }
}

TEST(Header, SaysWhatIsMissing) {
  EXPECT_EQ(missing(""), "name, student ID, e-mail address");
  EXPECT_EQ(missing("// Name:\n// Student ID: 1155000001\n// E-mail: ada@example.com\n// Hi-Lo game"),
            "name");
  EXPECT_EQ(missing("// File name: hilo.cpp\n// 1155000001\n// ada@example.com"), "name");
  EXPECT_EQ(missing("// Ada Example\n// 2025-03-04\n// CSCI1120\n// 1155000001@example.com"), "student ID");
  EXPECT_EQ(missing("// Ada Example 1155000001\nconst char* mail = \"ada@example.com\";"), "e-mail address");
}

TEST(Comments, LeaveOutTheHeaderAndDisabledCode) {
  EXPECT_EQ(
      count_comments(tokenize(
          "// Ada\n// Example\nint x; // the count\n// x = 1;\n// ----\nauto s = \"// no\"; /* a note */")),
      2);
}

}  // namespace
}  // namespace grader
