#pragma once

#include "model/submission.hpp"
#include "model/suite.hpp"

namespace grader {

// Which of the files that were handed in are the program.

// The language of a file by its name, even under a trailing .txt, or failing that by its look.
const Language* recognise(const Suite& suite, const std::string& name, std::string_view text);

// Whether a file by this name may be source, or be included by source.
bool may_be_source(const Languages& languages, const std::string& name);

// A Visual Studio or Code::Blocks project, which lists the files that the student builds.
bool is_project_file(const std::string& name);

// Build output, version control and the droppings of editors and archivers.
bool is_litter(std::string_view path);

// The student's own files that a source may include or import, as it names them.
Strings files_named_in(const std::string& name, std::string_view text, const Language& language);

// Whether the suite provides a file of this name, which takes its place.
bool is_provided(const Suite& suite, const std::string& name);

// Picks the program out of what was handed in. Nothing if there is no source among the files.
std::optional<Submission> assemble(const Suite& suite, const FileSet& files);

// These units, and the submission's files that they include, however indirectly.
Strings with_included_files(const Submission& submission, Strings units);

// The word by which a source makes random numbers that we cannot supply, if it does.
std::optional<std::string> own_random_in(const Language& language, std::string_view text);

}  // namespace grader
