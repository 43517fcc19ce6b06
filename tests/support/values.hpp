#pragma once

// Values for the unit tests, written as a suite would write them.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

#include "explain/case_story.hpp"
#include "judge/judge.hpp"
#include "mark/marks.hpp"
#include "model/evidence.hpp"
#include "model/suite.hpp"
#include "text/error.hpp"

namespace grader::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// From the file s.yaml, with these beside it.
Suite suite_from(const std::string& yaml, const FileSet& beside = {});
Submission submission_from(const FileSet& files, const Suite& suite = suite_from(""));
Transcript dialogue_from(const std::string& notation, Ending ending = {});
// Of a program that was built from `source`, and held these dialogues in the suite's cases.
Evidence evidence_from(const Suite& suite, const Strings& dialogues,
                       const std::string& source = "int main() {}");

Marks marks_of(const Evidence& evidence, const Suite& suite);

std::string saved_as(const std::string& encoding, const std::string& text);
// The message of the Error that it throws, or "none".
std::string complaint_of(const std::function<void()>& action);

Outcome outcome(const std::string& expected, const std::string& actual, const Comparison& comparison = {},
                Ending ending = {});
CaseStory story(const Case& wanted, const Transcript& actual);
CaseStory story(const std::string& expected, const std::string& actual, const Comparison& comparison = {});
// The offset of the divergence, or -1 for a pass.
int offset(const std::string& expected, const std::string& actual, const Comparison& comparison = {});

// The checkout, or the copy of it that an ordinary user's run is given.
std::string project_folder();

}  // namespace grader::test
