// The compiler's C++ library was built without exceptions. This gives them back, and ends a program as GCC's
// does.

#include <cxxabi.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <stdexcept>
#include <string>
#include <typeinfo>

#include "host.h"

namespace {

[[noreturn]] void end_uncaught() {
  const std::type_info* type = abi::__cxa_current_exception_type();
  if (type == nullptr) std::abort();
  const char* name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
  std::fprintf(stderr, "terminate called after throwing an instance of '%s'\n",
               name == nullptr ? type->name() : name);
  try {
    throw;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "  what():  %s\n", error.what());
  } catch (...) {
    std::abort();
  }
  std::abort();
}

template <typename Exception>
void throw_if_named(const std::string& report, const char* name) {
  if (report.rfind(name, 0) != 0) return;
  const std::size_t start = report.find('"') + 1;
  throw Exception(report.substr(start, report.rfind('"') - start));
}

}  // namespace

extern "C" {

int grader_guard(int (*start)()) {
  std::set_terminate(end_uncaught);
  try {
    return start();
  } catch (...) {
    std::terminate();
  }
}

[[noreturn]] void real_throw(void* object, void* type, void* destructor) __asm__("__real___cxa_throw");
void noted_throw(void* object, void* type, void* destructor) __asm__("__wrap___cxa_throw");
void noted_throw(void* object, void* type, void* destructor) {
  grader_note_throw();
  real_throw(object, type, destructor);
}

// The library calls this where it would have thrown: "out_of_range was thrown ... with message "vector"".
void throw_instead(const char* format, ...) __asm__("_ZNSt3__222__libcpp_verbose_abortEPKcz");
void throw_instead(const char* format, ...) {
  char report[400];
  va_list rest;
  va_start(rest, format);
  std::vsnprintf(report, sizeof report, format, rest);
  va_end(rest);
  throw_if_named<std::out_of_range>(report, "out_of_range");
  throw_if_named<std::invalid_argument>(report, "invalid_argument");
  throw_if_named<std::length_error>(report, "length_error");
  throw_if_named<std::overflow_error>(report, "overflow_error");
  throw_if_named<std::runtime_error>(report, "runtime_error");
  throw_if_named<std::runtime_error>(report, "system_error");
  throw_if_named<std::runtime_error>(report, "ios_base::failure");
  if (std::string(report).rfind("bad_a", 0) == 0) throw std::bad_alloc();
  std::fprintf(stderr, "%s\n", report);
  std::abort();
}
}
