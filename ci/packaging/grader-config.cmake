# grader_add_suite(NAME name SUITE suite {TARGET target | SOURCES file...} [OPTIONS option...])
#
# Adds a CTest test that runs `grader check`. Relative paths start at the calling CMakeLists.txt.
# With SOURCES the suite's rules are checked too, and mistakes come with their source line.

find_program(GRADER_PROGRAM grader HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)

function(grader_add_suite)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "NAME;SUITE;TARGET" "SOURCES;OPTIONS")
  if(NOT given_NAME OR NOT given_SUITE OR NOT (given_TARGET OR given_SOURCES))
    message(FATAL_ERROR "grader_add_suite needs NAME, SUITE, and TARGET or SOURCES")
  endif()
  if(given_TARGET)
    set(given_SOURCES "$<TARGET_FILE:${given_TARGET}>")
  endif()
  add_test(NAME "${given_NAME}" COMMAND "${GRADER_PROGRAM}" check "${given_SUITE}" ${given_SOURCES} ${given_OPTIONS}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
