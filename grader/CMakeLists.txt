find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
                  yaml-cpp re2 libarchive libseccomp libdw libelf libutf8proc nettle pugixml)

# The build folder has the layout of an installation, so the grader finds its parts the same way in both.
set(helper_folder "${PROJECT_BINARY_DIR}/lib/grader")
set(data_folder "${PROJECT_BINARY_DIR}/share/grader")

add_library(shim MODULE shim/clock.c shim/console.c shim/random.c shim/trace.c)
set_target_properties(shim PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${helper_folder}" C_VISIBILITY_PRESET hidden)
target_compile_definitions(shim PRIVATE _GNU_SOURCE)
target_compile_options(shim PRIVATE -fno-stack-protector -U_FORTIFY_SOURCE -fasynchronous-unwind-tables)
target_link_libraries(shim PRIVATE warnings)

# Static, so that it starts fast and runs on any distribution.
add_executable(warden run/warden_main.cpp run/processes.cpp support/remove_tree.cpp)
set_target_properties(warden PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${helper_folder}")
target_include_directories(warden PRIVATE .)
target_link_libraries(warden PRIVATE warnings -static)

set(data_files)
function(add_data source target)
  add_custom_command(OUTPUT "${data_folder}/${target}" DEPENDS "${source}" VERBATIM COMMENT ""
                     COMMAND "${CMAKE_COMMAND}" -E copy "${source}" "${data_folder}/${target}")
  set(data_files ${data_files} "${data_folder}/${target}" PARENT_SCOPE)
endfunction()
macro(add_data_folder source pattern target)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${source}" "${source}/${pattern}")
  foreach(name IN LISTS names)
    add_data("${source}/${name}" "${target}/${name}")
  endforeach()
endmacro()
add_data_folder("${PROJECT_SOURCE_DIR}/cases" * cases)
add_data_folder("${PROJECT_SOURCE_DIR}/reference" *.cpp reference)
add_data_folder("${CMAKE_CURRENT_SOURCE_DIR}/shim" * shim)
add_data_folder("${CMAKE_CURRENT_SOURCE_DIR}/author/packs" * packs)
add_data("${CMAKE_CURRENT_SOURCE_DIR}/suite/languages.yaml" languages.yaml)
add_custom_target(data ALL DEPENDS ${data_files})

set(pages "#include \"report/html.hpp\"\n")
foreach(name feedback.html overview.html overview.js style.css)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "report/pages/${name}")
  file(READ "report/pages/${name}" text)
  string(MAKE_C_IDENTIFIER "${name}" identifier)
  string(APPEND pages "const std::string_view grader::pages::${identifier} = R\"page(${text})page\";\n")
endforeach()
file(CONFIGURE OUTPUT pages.cpp CONTENT "@pages@" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
add_library(grader_core STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/pages.cpp")
target_include_directories(grader_core PUBLIC .)
target_compile_definitions(grader_core PRIVATE GRADER_VERSION="${PROJECT_VERSION}")
target_link_libraries(grader_core PRIVATE warnings Boost::program_options
                      PUBLIC fmt::fmt nlohmann_json::nlohmann_json PkgConfig::libraries Threads::Threads)
# Each folder is compiled, and linted, as one unit: most of the time goes on the libraries' headers.
set_target_properties(grader_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
endforeach()

add_executable(grader cli/main.cpp)
target_link_libraries(grader PRIVATE grader_core warnings)
target_link_options(grader PRIVATE -Wl,--build-id)
add_dependencies(grader shim warden data)

# conda-forge's Boost needs the newer C++ library that is installed beside it.
cmake_path(SET boost_cxx_library NORMALIZE "${Boost_DIR}/../../libstdc++.so.6")
if(EXISTS "${boost_cxx_library}" AND NOT Boost_DIR MATCHES "^(/usr)?/lib")
  target_link_libraries(grader_core PUBLIC "${boost_cxx_library}")
endif()
