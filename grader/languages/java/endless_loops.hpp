#pragma once

#include "languages/java/class_file.hpp"

namespace grader {

// The class, with a call of GraderHost.endless() at each place from which a loop can only go on for ever, in
// silence. That is so where all that could leave the loop or throw has been passed once, and depends on
// nothing that the loop changes.
std::string with_word_of_endless_loops(const std::string& bytes, const ClassFile& file,
                                       AddedConstants& added);

}  // namespace grader
