#pragma once

#include "model/suite.hpp"

namespace grader {

std::string without_txt(const std::string& name);
const Language* accepted_language_of(const Suite& suite, const std::string& name);

// The language of a file by its name, even under a trailing .txt, or failing that by its look.
const Language* recognise(const Suite& suite, const std::string& name, std::string_view text);

// A file name for code that came without one.
std::string name_for_pasted(const Suite& suite, const std::string& text);

// Whether a file by this name may be source, or be included by source.
bool may_be_source(const Languages& languages, const std::string& name);

// A Visual Studio or Code::Blocks project, which lists the files that the student builds.
bool is_project_file(const std::string& name);

// Build output, version control and the droppings of editors and archivers.
bool is_litter(std::string_view path);

// The suite's own file of this name, which takes its place, if there is one.
const std::string* provided_as(const Suite& suite, const std::string& name);
inline bool is_provided(const Suite& suite, const std::string& name) {
  return provided_as(suite, name) != nullptr;
}

}  // namespace grader
