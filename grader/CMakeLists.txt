find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
foreach(name yaml-cpp re2 libarchive libseccomp libdw libelf libutf8proc nettle pugixml libxml-2.0 libgit2)
  pkg_check_modules(${name} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${name})
endforeach()
find_library(cctz cctz REQUIRED)
# Debian has it as a library, and others as one header.
pkg_check_modules(httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
if(httplib_FOUND)
  set(http_library PkgConfig::httplib)
  # Built with TLS, its header calls OpenSSL itself, which its pkg-config file does not say.
  if("-DCPPHTTPLIB_OPENSSL_SUPPORT" IN_LIST httplib_CFLAGS_OTHER)
    list(APPEND http_library ssl crypto)
  endif()
else()
  find_package(httplib REQUIRED)
  set(http_library httplib::httplib)
endif()
find_path(mustache kainjow/mustache.hpp REQUIRED)

# The build folder has the layout of an installation, so the grader finds its parts the same way in both.
set(helper_folder "${PROJECT_BINARY_DIR}/lib/grader")
set(data_folder "${PROJECT_BINARY_DIR}/share/grader")

# A folder's headers are found only by the libraries that use it, so an arrow the wrong way does not compile.
function(expose_headers target path)
  cmake_path(GET path FILENAME folder)
  set(own "${CMAKE_CURRENT_BINARY_DIR}/include/${folder}")
  file(MAKE_DIRECTORY "${own}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${path}" "${own}/${folder}" SYMBOLIC)
  target_include_directories(${target} INTERFACE "${own}")
  if(NOT folder STREQUAL shim)
    target_include_directories(${target} PRIVATE "${own}")
  endif()
endfunction()

# A PURE folder touches no file, process, clock or thread, which ci/lint checks.
function(add_folder path)
  cmake_parse_arguments(PARSE_ARGV 1 arg PURE "" "USES;LIBRARIES")
  cmake_path(GET path FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${path}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(${name} STATIC ${sources})
  expose_headers(${name} ${path})
  target_link_libraries(${name} PUBLIC ${arg_USES} ${arg_LIBRARIES} PRIVATE warnings)
  # Each is compiled, and linted, as one unit: most of the time goes on the libraries' headers.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(arg_PURE)
    file(APPEND "${PROJECT_BINARY_DIR}/pure-folders.txt" "${path}\n")
  endif()
endfunction()
file(REMOVE "${PROJECT_BINARY_DIR}/pure-folders.txt")

add_library(shim_settings INTERFACE)
expose_headers(shim_settings engine/shim)

add_folder(core/text PURE LIBRARIES fmt::fmt PkgConfig::re2 PkgConfig::libutf8proc PkgConfig::nettle)
add_folder(core/model PURE USES text)
add_folder(core/source PURE USES model LIBRARIES nlohmann_json::nlohmann_json)
add_folder(core/judge PURE USES model)
add_folder(core/rules PURE USES source)
add_folder(core/suite PURE USES rules LIBRARIES PkgConfig::yaml-cpp nlohmann_json::nlohmann_json Boost::program_options)
add_folder(core/mark PURE USES judge rules)
add_folder(advice/sketch PURE USES source)
add_folder(advice/similarity PURE USES sketch)
add_folder(advice/repair PURE USES judge sketch)
add_folder(advice/explain PURE USES repair)
add_folder(report PURE USES mark explain similarity LIBRARIES nlohmann_json::nlohmann_json PkgConfig::pugixml)
add_folder(engine/os USES text LIBRARIES Threads::Threads ${cctz} PkgConfig::libarchive)
add_folder(engine/store USES os suite)
add_folder(engine/run USES os model LIBRARIES shim_settings PkgConfig::libseccomp Boost::boost)
add_folder(engine/toolchain USES run store LIBRARIES PkgConfig::libdw PkgConfig::libelf $<LINK_ONLY:languages>)
add_folder(languages USES toolchain LIBRARIES PkgConfig::pugixml)
add_folder(examine USES toolchain report)
add_folder(course/classroom USES examine LIBRARIES PkgConfig::libxml-2.0)
add_folder(course/gradebook PURE USES report suite)
add_folder(course/term USES classroom gradebook)
add_folder(author/explore USES examine)
add_folder(author/mutate USES explore)
add_folder(course/pack USES examine)
add_folder(course/serve USES classroom LIBRARIES ${http_library})
add_folder(cli USES classroom term mutate pack)

# What decides a verdict, or makes a build that is judged, must not come to use a guess.
function(refuse_advice library)
  get_target_property(used ${library} LINK_LIBRARIES)
  foreach(guess sketch similarity repair explain report examine)
    if(guess IN_LIST used)
      message(FATAL_ERROR "${library} must not use ${guess}")
    endif()
  endforeach()
endfunction()
foreach(library text model source judge rules suite mark os store run toolchain languages)
  refuse_advice(${library})
endforeach()

# A regrade spends its time in these.
foreach(name text judge source sketch similarity)
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
foreach(name store report)
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

target_compile_definitions(os PRIVATE GRADER_VERSION="${PROJECT_VERSION}")
target_include_directories(report SYSTEM PRIVATE "${mustache}")

include(report/pages.cmake)
embed_pages(report "${CMAKE_CURRENT_SOURCE_DIR}/report/pages")

# web/CMakeLists.txt builds this folder for a browser. Here it is listed only for the linter.
file(GLOB web_sources CONFIGURE_DEPENDS web/*.cpp)
list(FILTER web_sources EXCLUDE REGEX "bindings\\.cpp$")
add_library(web OBJECT EXCLUDE_FROM_ALL ${web_sources})
expose_headers(web web)
target_link_libraries(web PUBLIC examine languages PRIVATE warnings)
set_target_properties(web PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

file(GLOB shim_sources CONFIGURE_DEPENDS engine/shim/*.c)
add_library(shim MODULE ${shim_sources})
set_target_properties(shim PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${helper_folder}" C_VISIBILITY_PRESET hidden)
target_compile_definitions(shim PRIVATE _GNU_SOURCE)
# Its frames move what a program finds in unset memory, so they are the same in every kind of build.
target_compile_options(shim PRIVATE -O2 -fno-stack-protector -U_FORTIFY_SOURCE -fasynchronous-unwind-tables)
target_link_libraries(shim PRIVATE warnings)
target_link_options(shim PRIVATE -Wl,-z,initfirst)

# Static, so that it starts fast and runs on any distribution.
add_executable(warden engine/run/warden_main.cpp engine/run/enter_view.cpp engine/run/processes.cpp engine/os/remove_tree.cpp)
set_target_properties(warden PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${helper_folder}")
target_include_directories(warden PRIVATE core engine)
target_link_libraries(warden PRIVATE warnings -static)

# Programs get this locale, and not one of the machine's.
find_program(localedef localedef REQUIRED)
set(data_files "${helper_folder}/locale/en_US.UTF-8/LC_CTYPE")
add_custom_command(OUTPUT ${data_files} DEPENDS engine/run/locale.def VERBATIM
                   COMMAND "${CMAKE_COMMAND}" -E make_directory "${helper_folder}/locale"
                   COMMAND "${localedef}" -i "${CMAKE_CURRENT_SOURCE_DIR}/engine/run/locale.def" -f UTF-8
                           "${helper_folder}/locale/en_US.UTF-8")

macro(add_data source pattern target)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${source}" "${source}/${pattern}")
  foreach(name IN LISTS names)
    list(APPEND data_files "${data_folder}/${target}/${name}")
    add_custom_command(OUTPUT "${data_folder}/${target}/${name}" DEPENDS "${source}/${name}" VERBATIM COMMENT ""
                       COMMAND "${CMAKE_COMMAND}" -E copy "${source}/${name}" "${data_folder}/${target}/${name}")
  endforeach()
endmacro()
add_data("${PROJECT_SOURCE_DIR}/cases" * cases)
add_data("${PROJECT_SOURCE_DIR}/reference" *.cpp reference)
add_data("${PROJECT_SOURCE_DIR}/players" *.py players)
add_data("${PROJECT_SOURCE_DIR}/players" *.c players)
add_data("${CMAKE_CURRENT_SOURCE_DIR}/engine/shim" * shim)
add_data("${CMAKE_CURRENT_SOURCE_DIR}/course/pack/scripts" * packs)
# What toolchains put beside a student's program.
foreach(pattern *.h *.c *.py *.java)
  add_data("${CMAKE_CURRENT_SOURCE_DIR}/languages" ${pattern} languages)
endforeach()
add_custom_target(data ALL DEPENDS ${data_files}
                  COMMAND "${CMAKE_COMMAND}" "-DOUT=${data_folder}/web.stamp" -P "${PROJECT_SOURCE_DIR}/web/stamp.cmake" VERBATIM)

add_executable(grader-review course/serve/main.cpp)
set_target_properties(grader-review PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${helper_folder}")
target_link_libraries(grader-review PRIVATE serve warnings)

add_executable(grader-git course/classroom/git/reader_main.cpp)
set_target_properties(grader-git PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${helper_folder}")
target_include_directories(grader-git PRIVATE course)
target_link_libraries(grader-git PRIVATE os source PkgConfig::libgit2 warnings)

add_executable(grader cli/main.cpp)
target_link_libraries(grader PRIVATE cli warnings)
target_link_options(grader PRIVATE -Wl,--build-id)
add_dependencies(grader shim warden grader-review grader-git data)
add_custom_command(TARGET grader POST_BUILD VERBATIM COMMAND grader --schema > "${data_folder}/suite.schema.json")

# conda-forge's Boost needs the newer C++ library that is installed beside it.
cmake_path(SET boost_cxx_library NORMALIZE "${Boost_DIR}/../../libstdc++.so.6")
if(EXISTS "${boost_cxx_library}" AND NOT Boost_DIR MATCHES "^(/usr)?/lib")
  target_link_libraries(text PUBLIC "${boost_cxx_library}")
endif()
