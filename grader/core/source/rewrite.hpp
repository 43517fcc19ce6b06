#pragma once

// Changes to a source before it is built. Every line keeps its number.

#include "model/target.hpp"
#include "source/outline.hpp"

namespace grader {

// Gives the names that it found.
Strings set_constants(SourceFile& file, const Syntax& syntax, const Constants& constants);

// Leaves a main program that does nothing and, where programs are linked, has another name.
void remove_main(SourceFile& file, const Language& language);

bool main_holds_directives(const SourceFile& file, const Language& language);

// Wherever it is not a member or a part of a namespace.
void rename_function(SourceFile& file, const std::string& name, const std::string& other_name);

// Takes out Java's `package` line, and the imports from these packages.
void remove_packages(SourceFile& file, const Strings& packages);

void remove_definition(SourceFile& file, const Definition& definition);

void remove_word(SourceFile& file, const Syntax& syntax, std::string_view word);

}  // namespace grader
