# The judge, for Emscripten. ci/build-web runs this, with LIBRARIES as the folder of the libraries' sources.
cmake_minimum_required(VERSION 3.22)
project(judge LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(grader "${PROJECT_SOURCE_DIR}/../grader")
add_compile_options(-O1 -fwasm-exceptions -DNDEBUG "-ffile-prefix-map=${LIBRARIES}=." "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=.")

file(GLOB library_sources CONFIGURE_DEPENDS "${LIBRARIES}/re2/re2/*.cc")
add_library(libraries STATIC ${library_sources} "${LIBRARIES}/re2/util/rune.cc" "${LIBRARIES}/re2/util/strutil.cc"
            "${LIBRARIES}/utf8proc/utf8proc.c")
foreach(name sha256 sha256-compress write-be32)
  target_sources(libraries PRIVATE "${LIBRARIES}/nettle/${name}.c")
endforeach()
target_compile_options(libraries PRIVATE -O2 -w)
target_compile_definitions(libraries PUBLIC FMT_HEADER_ONLY)
target_include_directories(libraries SYSTEM PUBLIC "${LIBRARIES}" "${LIBRARIES}/re2" "${LIBRARIES}/utf8proc")

include("${grader}/report/pages.cmake")
add_executable(judge)
embed_pages(judge "${grader}/report/pages")
target_include_directories(judge PRIVATE "${grader}/web/overrides" "${grader}" "${grader}/core" "${grader}/engine"
                                         "${grader}/advice")

# Each folder is one unit, as in the native build.
function(add_sources folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ONLY;WITHOUT")
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${grader}/${folder}" "${grader}/${folder}/*.cpp")
  list(TRANSFORM names REPLACE "\\.cpp$" "")
  if(arg_ONLY)
    set(names ${arg_ONLY})
  endif()
  list(REMOVE_ITEM names ${arg_WITHOUT} "")
  list(TRANSFORM names REPLACE "(.+)" "${grader}/${folder}/\\1.cpp")
  target_sources(judge PRIVATE ${names})
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${names} PROPERTIES UNITY_GROUP ${group})
endfunction()
set_target_properties(judge PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP SUFFIX .mjs)

foreach(folder core/text core/model core/source core/judge core/rules core/mark advice/sketch advice/repair advice/explain web)
  add_sources(${folder})
endforeach()
add_sources(report WITHOUT class_reports likeness mark_changes overview student upload writeup formats/checks formats/format
                           formats/github formats/gradescope formats/junit formats/tap)
add_sources(engine/os ONLY files remove_tree)
add_sources(engine/run ONLY environment recording)
add_sources(engine/store ONLY cache saved source_files)
add_sources(engine/toolchain WITHOUT choice ready_made requirements tools native/debug_info native/elf_file native/probes
                                     native/watch_plan native/watch_types)
add_sources(languages WITHOUT node/node java/java java/java_driver java/layout java/steering java/class_file java/isolation
                              java/junit python/frameworks runner/runner runner/reports c/c c/shortcuts c/structure c/kit c/native_tests
                              c/frameworks/googletest c/frameworks/catch2 c/frameworks/doctest_cpp c/frameworks/unity)
add_sources(examine WITHOUT sitting)

target_compile_options(judge PRIVATE -include web/overrides/real_from_chars.hpp)
target_link_libraries(judge PRIVATE libraries embind)
target_link_options(judge PRIVATE -O1 -fwasm-exceptions -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH
                    -sSTACK_SIZE=4MB -sEXPORTED_RUNTIME_METHODS=FS -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=wasmBinary,locateFile)
