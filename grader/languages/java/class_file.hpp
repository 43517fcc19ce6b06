#pragma once

#include <optional>

#include "text/strings.hpp"

namespace grader {

// What a compiled Java class refers to. Names have slashes, as in java/lang/String.
struct ClassFile {
  struct Member {
    std::string owner;
    std::string name;
    // Where the index of its owner stands in the file.
    std::size_t offset = 0;
  };

  std::string name;
  // Its superclass and interfaces.
  Strings parents;
  std::vector<Member> members;
  // Its own, each with its descriptor.
  Strings methods;
  // Every name and every piece of text in it.
  Strings texts;
  std::size_t constants = 0;
  std::size_t end_of_constants = 0;
};

// Nothing if it is damaged, or of a form that we do not know.
std::optional<ClassFile> read_class_file(std::string_view bytes);

// The class, with this member taken from another owner.
std::string with_owner(std::string bytes, const ClassFile& file, const ClassFile::Member& member,
                       std::string_view owner);

}  // namespace grader
