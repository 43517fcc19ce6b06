#pragma once

#include "model/suite.hpp"
#include "suite/document.hpp"
#include "suite/files.hpp"

namespace grader {

// Makes a case of each of a course's own tests, while a suite is read.
class TestCases {
 public:
  // What is known of the suite's tests from an earlier reading is kept.
  explicit TestCases(Suite& suite) : suite_(suite), known_(std::exchange(suite.test_sets, {})) {}

  // The `tests` and `student-tests` of a suite or a group.
  void read_sets(const Node& map, const Case& defaults, const Files& files);
  void note_entry(const Node& entry, const Case& defaults);
  // Once every set has been listed.
  void add_cases(const Files& files);

 private:
  struct Entry {
    Node node;
    Case defaults;
    bool has_matched = false;
  };

  void read_set(const Node& node, const Case& defaults, const Files& files);
  Case case_for(const ListedTest& test, std::size_t index, const Strings& names, const Files& files);
  void settle_what_is_hidden(std::size_t index);

  Suite& suite_;
  std::vector<TestSet> known_;
  std::vector<Case> defaults_;
  std::vector<Entry> entries_;
};

}  // namespace grader
