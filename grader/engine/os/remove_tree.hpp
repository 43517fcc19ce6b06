#pragma once

namespace grader {

// Both cope with what a hostile program leaves: folders without permissions, and any depth of nesting.
bool empty_folder(const char* path);
bool remove_tree(const char* path);

}  // namespace grader
