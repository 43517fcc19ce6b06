// The parts of GCC's C++ library that are not built from its own source.

#include <cxxabi.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <new>
#include <random>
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

std::chrono::nanoseconds reading_of(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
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

unsigned int __cxa_uncaught_exceptions() noexcept;
}

// The library names it in its handlers.
abi::__forced_unwind::~__forced_unwind() noexcept {}

namespace std {

const nothrow_t nothrow{};

int uncaught_exceptions() noexcept { return static_cast<int>(__cxa_uncaught_exceptions()); }
bool uncaught_exception() noexcept { return uncaught_exceptions() > 0; }

// Natively these checks are off, and the program goes on with whatever it finds.
void __glibcxx_assert_fail(const char* file, int line, const char* function, const char* test) noexcept {
  std::fprintf(stderr, "%s:%d: %s: Assertion '%s' failed.\n", file, line, function, test);
  grader_doubt("misuse", "an item is asked of a vector, a string or another container that has not got it");
  std::abort();
}

// The shim gives its numbers.
void random_device::_M_init(const string& /*token*/) {}
void random_device::_M_fini() {}

chrono::system_clock::time_point chrono::system_clock::now() noexcept {
  return time_point(reading_of(CLOCK_REALTIME));
}
chrono::steady_clock::time_point chrono::steady_clock::now() noexcept {
  return time_point(reading_of(CLOCK_MONOTONIC));
}

}  // namespace std
