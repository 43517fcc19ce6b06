#pragma once

// Emscripten's C++ library reads only whole numbers. GCC's reads the others with this same library.

#include <fast_float/fast_float.h>

#include <charconv>

namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  const auto [end, error] = fast_float::from_chars(first, last, value);
  return {end, error};
}

}  // namespace std
