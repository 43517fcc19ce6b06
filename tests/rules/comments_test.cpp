#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rules/author_details.hpp"
#include "rules/prose.hpp"
#include "source/source_file.hpp"

namespace grader {
namespace {

std::string missing(const std::string& top) {
  const SourceFile file = read_source(top + "\nint main() {}\n");
  return join(missing_from_header(comments_at_top(tokenize(file.text))), ", ");
}

TEST(Header, IsFoundHoweverItIsLaidOut) {
  for (const char* top :
       {"// Nguyen Van An\n// Student ID: alee7\n// an@example.com",
        "// Written by Ada Example\n// ID: 1155000001\n// a@example.com",
        "// CS101 Assignment 2, Ada Example, 1155000001, a@example.com",
        "//  Created by Ada Example on 12/10/2019.\n// 1155000001 a@example.com",
        "// Ada Example - Hi-Lo game\n// Reg No: IT/19/045\n// a@example.com",
        "// EXAMPLE Ada, Section A\n// SID: １１５５０００００１\n// a＠example.com",
        "/* Name:\n   Ada Example\n ID:\n 1155000001\n a@example.com */",
        "// \xA9\x6D\xA6\x57\xA1\x47\xB3\xAF\xA4\x6A\xA4\xE5\n// 1155000001\n// a@example.com",
        "// Ada Example\n// Student: 1155000001, Email: a@example.com",
        "// Name: ___Ada Example___\n// ID: ___1155000001___\n// a @ example.com",
        "// Ada Example-1155000001-a@example.com",
        "// Ada Example\n// Roll No: 42\n// a at example dot com",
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
  for (const std::string top :
       {"// 開口中\n// 姓名：", "// 猜數字遊戲", "// hilo.cpp : 定義主控台應用程式的進入點。",
        "// Instructor: Bo Sample", "// Tic Tac Toe Game", "// The Example University of Some Place"})
    EXPECT_EQ(missing(top + "\n// ID: 1155000001\n// ada@example.com"), "name") << top;
  EXPECT_EQ(missing("// Ada Example\n// Date: 20191012\n// ID:\n// ada@example.com"), "student ID");
  for (const std::string line : {"ID: 1155xxxxxx", "Phone: 5550 0100", "Guess from 1 to 1000000"})
    EXPECT_EQ(missing("// Ada Example\n// a@example.com\n// " + line), "student ID") << line;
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

TEST(Comments, StartAfterTheHeadersOwnBlock) {
  EXPECT_EQ(count_comments(tokenize("// a@example.com\n// Ada Example\n\n// Reads a guess\nint f();\n// if "
                                    "(x > 3)\n// cout << x\n#if 0\n// never built\n#endif")),
            1);
}

TEST(Comments, CountProseThatEndsInASemicolonButNotAnEditorsTips) {
  EXPECT_EQ(count_comments(tokenize("int x; // ask for the players;\n// return 0;\nint y; // 輸入人數;")), 2);
  EXPECT_EQ(count_comments(tokenize("int main() {} // the end\n// Run program: Ctrl + F5\n// Tips for you")),
            1);
}

TEST(Comments, AreToldFromDisabledCodeAndFromStringsThatAreUsed) {
  const auto in_python = [](const std::string& text) {
    const Syntax python{"#", Syntax::Blocks::indented};
    return count_comments(tokenize("x = 1\n" + text, python), python);
  };
  EXPECT_EQ(in_python("print(\"\"\"Menu one\"\"\")\ny = \\\n'Some text'\n# print(total)\n# total = total + "
                      "1\n# if done:\n"),
            0);
  EXPECT_EQ(in_python("def f():\n  'Gives one'\n# x = number of rows\n# return the total\n"), 3);
  EXPECT_EQ(
      count_comments(tokenize(
          "int x;\n// One choice from the set {1}\n// Say goodbye (to the user);\n// Node next = find(a);")),
      2);
}

}  // namespace
}  // namespace grader
