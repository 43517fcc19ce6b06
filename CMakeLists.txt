cmake_minimum_required(VERSION 3.22)
project(grader VERSION 1.0.0 DESCRIPTION "A grader for interactive console programs" LANGUAGES C CXX)

option(GRADER_TESTS "Build the tests" OFF)
option(GRADER_STRICT "Treat warnings in the source as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  # The first command of the README waits for this build, and the time of a check goes on other processes.
  set(CMAKE_CXX_FLAGS_RELEASE "-Og -DNDEBUG" CACHE STRING "Flags for a release build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A library need not wait for those that it uses, so all the cores stay busy.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# As on x86-64, so that the same bytes give the same verdict on every processor.
add_compile_options(-fsigned-char -ffp-contract=off)

add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE -Wall -Wextra -Wshadow -Wconversion -Wno-missing-field-initializers
                                          $<$<BOOL:${GRADER_STRICT}>:-Werror>)
# These are guesses, which newer GCCs make of the standard library's own code.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  foreach(guess maybe-uninitialized array-bounds stringop-overflow stringop-overread dangling-reference)
    target_compile_options(warnings INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wno-error=${guess}>)
  endforeach()
endif()

add_subdirectory(reference)
add_subdirectory(grader)
add_subdirectory(ci/packaging)
add_custom_target(product)
add_dependencies(product grader hilo range-guess guess-1000)

if(GRADER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
