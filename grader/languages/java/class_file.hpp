#pragma once

#include <optional>

#include "text/strings.hpp"

namespace grader {

// What a compiled Java class refers to. Names have slashes, as in java/lang/String.
struct ClassFile {
  struct Member {
    std::string owner;
    std::string name;
    std::string descriptor;
    // Where the index of its owner stands in the file.
    std::size_t offset = 0;
    // Its own index among the constants.
    std::size_t index = 0;
  };

  std::string name;
  // Its superclass and interfaces.
  Strings parents;
  std::vector<Member> members;
  // Its own, each with its descriptor.
  Strings methods;
  // Where the Code attribute of each starts.
  std::vector<std::size_t> codes;
  // For each constant, its text or the name of its class, if it has either.
  Strings texts;
  std::size_t end_of_constants = 0;
};

// Nothing if it is damaged, or of a form that we do not know.
std::optional<ClassFile> read_class_file(std::string_view bytes);

// Each method gives the index of a constant, which put_in() then adds to the class.
class AddedConstants {
 public:
  explicit AddedConstants(const ClassFile& file) : file_(file) {}

  std::size_t type(std::string_view name);
  std::size_t method(std::string_view owner, std::string_view name, std::string_view descriptor);
  [[nodiscard]] std::string put_in(std::string bytes) const;

 private:
  std::size_t add(char tag, const std::string& body);
  std::size_t text(std::string_view words);

  const ClassFile& file_;
  Strings added_;
};

// A class file's numbers have their highest byte first. Reading past the end throws std::out_of_range.
std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t width = 2);
std::string bytes_of(std::size_t number, std::size_t width = 2);

}  // namespace grader
