find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

add_executable(deny tools/deny.cpp)
target_link_libraries(deny PRIVATE PkgConfig::seccomp)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(grader_tests ${sources} support/upload.cpp support/values.cpp support/workspace.cpp)
target_include_directories(grader_tests PRIVATE .)
target_compile_definitions(grader_tests PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
# The tests spend their time in other processes, so optimising them would only slow the build.
target_compile_options(grader_tests PRIVATE -O0)
set_target_properties(grader_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 18)
target_link_libraries(grader_tests PRIVATE cli serve languages GTest::gmock GTest::gtest_main rapidcheck)
add_dependencies(grader_tests grader deny hilo range-guess guess-1000)

include(GoogleTest)
gtest_discover_tests(grader_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)

# Built by ci/fuzz, with Clang.
add_executable(fuzz_parsers EXCLUDE_FROM_ALL fuzz/parsers.cpp)
target_link_libraries(fuzz_parsers PRIVATE classroom mutate languages)
target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
add_dependencies(fuzz_parsers data)
