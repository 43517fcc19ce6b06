#pragma once

#include "model/evidence.hpp"
#include "model/suite.hpp"

namespace grader {

// A file of `keep-files`, as a page may show it. It is a picture, or text, or neither.
struct ShownFile {
  std::string name;
  // Those that left just this.
  Strings cases;
  // A data: address, whose type comes from the bytes and never from the name.
  std::string picture;
  std::string text;
  std::string remark;
};

std::vector<ShownFile> kept_files_of(const Evidence& evidence, const Suite& suite);

}  // namespace grader
