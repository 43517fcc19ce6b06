#pragma once

// Changes that may let a source build after it has failed to. Each says whether it changed anything.

#include "model/built.hpp"
#include "model/submission.hpp"
#include "model/target.hpp"
#include "sketch/outline.hpp"

namespace grader {

// For the instructor's part of a build: a main program that is not run goes, and helpers are sorted out.
bool make_room(Submission& source, const Submission& student, bool has_snippets);

// A main program, or a definition that is not as its header declares it.
bool remove_definition_at(Submission& source, const Diagnostic& error);

// Whether a snippet seems to call something that only this file defines.
bool needs_file(const Submission& source, const Snippet& snippet, const std::string& file);

}  // namespace grader
