#include "toolchain/native/demangle.hpp"

#include <cxxabi.h>
#include <re2/re2.h>

#include <cstdlib>

#include "text/strings.hpp"

namespace grader {

std::string demangled(const std::string& symbol) {
  char* text =
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr;
  if (text == nullptr) return symbol;
  std::string full = replace_all(replace_all(text, "[abi:cxx11]", ""), "(anonymous namespace)::", "");
  std::free(text);
  static const RE2 string_type(
      R"(std::(?:__cxx11::|__[12]::)?basic_string<char, [^<]*<char>, [^<]*<char> ?>)");
  RE2::GlobalReplace(&full, string_type, "std::string");
  return full;
}

}  // namespace grader
