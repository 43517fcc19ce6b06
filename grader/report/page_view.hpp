#pragma once

#include <kainjow/mustache.hpp>

#include "source/source_file.hpp"

namespace grader {

// What the Mustache templates of pages/ are filled with.

using View = kainjow::mustache::data;

std::string render_page(const std::string& name, const View& view);

View view_of(std::initializer_list<std::pair<const char*, View>> fields);

// The template escapes HTML. This does the same for what is invisible. Empty text leaves its section out.
View shown(std::string_view text);
// The same for a sentence of ours, which may have code in it. It is HTML, so it goes between three braces.
View prose(std::string_view sentence);
View prose_list(const Strings& sentences);

View source_view(std::string_view role, const SourceLine& source);

}  // namespace grader
