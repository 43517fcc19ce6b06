# The libraries that a student's program is linked with in a browser, for 64-bit WebAssembly. A program is compiled against this
# system's own headers, so these are GCC's C++ library, and musl, which keeps to glibc's binary interface.
# ci/build-web runs this, with SOURCES as the folder of those two, and EMSCRIPTEN as the prefix that has Clang.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER "${EMSCRIPTEN}/bin/clang")
set(CMAKE_CXX_COMPILER "${EMSCRIPTEN}/bin/clang++")
set(CMAKE_AR "${EMSCRIPTEN}/bin/llvm-ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "${EMSCRIPTEN}/bin/llvm-ranlib" CACHE FILEPATH "")
set(CMAKE_C_COMPILER_FORCED ON)
set(CMAKE_CXX_COMPILER_FORCED ON)
project(system LANGUAGES C CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

function(output_of result)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# The files that the patterns match, less those that the regex does.
function(add_matching target folder unwanted)
  list(TRANSFORM ARGN PREPEND "${folder}/")
  file(GLOB files ${ARGN})
  list(FILTER files EXCLUDE REGEX "/(${unwanted})\\.c+p*$")
  target_sources(${target} PRIVATE ${files})
endfunction()

output_of(gcc g++ -dumpversion)
output_of(machine g++ -print-multiarch)
output_of(clang "${CMAKE_C_COMPILER}" -print-resource-dir)
file(GLOB llvm "${EMSCRIPTEN}/lib/emscripten-*/system/lib")
file(STRINGS target.flags target_flags)
string(REGEX MATCH "^[^-]+" processor ${machine})
add_compile_options(${target_flags} -nostdinc -fno-builtin "-ffile-prefix-map=${SOURCES}=." "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=.")

add_library(as_on_linux INTERFACE)
target_compile_definitions(as_on_linux INTERFACE __linux__ __${processor}__ _GNU_SOURCE)
foreach(folder /usr/include/c++/${gcc} /usr/include/${machine}/c++/${gcc} /usr/include/c++/${gcc}/backward)
  target_compile_options(as_on_linux INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-isystem${folder}>")
endforeach()
target_compile_options(as_on_linux INTERFACE "-isystem${clang}/include" -isystem/usr/include/${machine} -isystem/usr/include)

# musl for x86-64, but with the `long double` of AArch64, which is WebAssembly's.
set(musl "${SOURCES}/musl")
set(made "${PROJECT_BINARY_DIR}/musl")
output_of(types sed -f "${musl}/tools/mkalltypes.sed" "${musl}/arch/x86_64/bits/alltypes.h.in" "${musl}/include/alltypes.h.in")
output_of(calls sed -n -e p -e s/__NR_/SYS_/p "${musl}/arch/x86_64/bits/syscall.h.in")
file(GENERATE OUTPUT "${made}/bits/alltypes.h" CONTENT "${types}\n")
file(GENERATE OUTPUT "${made}/bits/syscall.h" CONTENT "${calls}\n")
file(COPY "${musl}/arch/aarch64/bits/float.h" "${musl}/arch/generic/bits/fenv.h" DESTINATION "${made}/bits")
add_library(musl_headers INTERFACE)
target_include_directories(musl_headers INTERFACE "${made}" "${musl}/arch/x86_64" "${musl}/arch/generic" "${musl}/include")

# What is left out here and not in web/runtime cannot be called, and the case is then not checked.
add_library(c STATIC musl/port.c)
add_matching(c "${musl}/src" "qsort.*|assert|abort.*|popen|pclose|tmpfile|timer_.*|nanosleep|clock_nanosleep|__map_file|isal(pha|num)|is(blank|cntrl|graph|lower|print|punct|space|upper|xdigit)"
             ctype/*.c errno/*.c exit/*.c fenv/*.c math/*.c multibyte/*.c stdio/*.c stdlib/*.c string/*.c time/*.c
             internal/floatscan.c internal/intscan.c internal/shgetc.c internal/libc.c internal/syscall_ret.c
             env/__environ.c env/getenv.c fcntl/open.c fcntl/creat.c prng/*48*.c thread/__lock.c thread/__syscall_cp.c
             locale/c_locale.c locale/__lctrans.c locale/langinfo.c locale/localeconv.c locale/*coll.c locale/*xfrm.c locale/strtod_l.c
             unistd/_exit.c unistd/close.c unistd/dup3.c unistd/isatty.c unistd/lseek.c unistd/read.c unistd/unlink.c unistd/write.c unistd/writev.c)
target_include_directories(c PRIVATE musl "${musl}/src/include" "${musl}/src/internal")
target_compile_options(c PRIVATE -O2 -w -std=c99 -ffreestanding -fno-strict-aliasing -D_XOPEN_SOURCE=700)
target_link_libraries(c PRIVATE musl_headers)

add_library(builtins STATIC)
add_matching(builtins "${llvm}/compiler-rt/lib/builtins" ".*(xf|hf|bf|xc).*" *tf*.c *ti*.c mul?c3.c div?c3.c powi*.c fp_mode.c int_util.c)
target_compile_options(builtins PRIVATE -O2 -w)
target_link_libraries(builtins PRIVATE musl_headers)

# GCC's library cannot throw in WebAssembly, so that much is LLVM's.
add_library(exceptions STATIC "${llvm}/libunwind/src/Unwind-wasm.c")
add_matching(exceptions "${llvm}/libcxxabi/src" "cxa_(noexception|exception_emscripten|exception_js_utils|thread_atexit)"
             abort_message.cpp cxa_*.cpp fallback_malloc.cpp private_typeinfo.cpp stdlib_exception.cpp stdlib_typeinfo.cpp)
target_include_directories(exceptions PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${llvm}/libcxx/include;${llvm}/libcxx/src>"
                           "${llvm}/libcxxabi/include" "${llvm}/libunwind/include")
target_compile_definitions(exceptions PRIVATE NDEBUG _GNU_SOURCE __WASM_EXCEPTIONS__ _LIBCPP_BUILDING_LIBRARY _LIBCXXABI_BUILDING_LIBRARY
                           _LIBCPP_HAS_NO_THREADS _LIBUNWIND_HIDE_SYMBOLS _LIBCXXABI_HAS_NO_THREADS _LIBUNWIND_HAS_NO_THREADS LIBCXXABI_SILENT_TERMINATE)
target_compile_options(exceptions PRIVATE -Os -w "$<$<COMPILE_LANGUAGE:CXX>:-std=c++23>" "-idirafter${clang}/include")
target_link_libraries(exceptions PRIVATE musl_headers)

set(gnu "${SOURCES}/libstdc++-v3")
set(unused "compatibility-.*|.*_allocator|.*tr1.*|.*-aux.*|list_associated.*|math_stubs.*|parallel.*|strstream|(concept|ext)-inst")
string(APPEND unused "|cow-(.stream-inst|istream-string|w?string-io-inst)|debug|thread|futex|future|mutex|condition_variable|random|chrono")
add_library(stdc++ STATIC)
add_matching(stdc++ "${gnu}" "${unused}" src/c++11/*.cc src/c++98/locale_init.cc src/c++98/localename.cc config/locale/gnu/ctype_members.cc
             config/os/gnu-linux/ctype_configure_char.cc)
target_compile_options(stdc++ PRIVATE -std=gnu++11 -fchar8_t)
add_library(of_1998 OBJECT)
add_matching(of_1998 "${gnu}" "${unused}|locale_init|localename|ctype_members" src/c++98/*.cc config/locale/gnu/*.cc config/io/basic_file_stdio.cc)
target_compile_options(of_1998 PRIVATE -std=gnu++98)
add_library(of_2017 OBJECT)
add_matching(of_2017 "${gnu}" "${unused}" src/c++17/string-inst.cc src/c++17/ostream-inst.cc libsupc++/new_op*.cc libsupc++/del_op*.cc
             libsupc++/hash_bytes.cc)
target_compile_options(of_2017 PRIVATE -std=gnu++17)
# Each locale has these facets for the old strings too.
add_library(old_facets OBJECT)
add_matching(old_facets "${gnu}/config/locale/gnu" "(codecvt|ctype|time)_members" *_members.cc)
target_compile_options(old_facets PRIVATE -std=gnu++98 -D_GLIBCXX_USE_CXX11_ABI=0)
target_link_libraries(stdc++ PRIVATE of_1998 of_2017 old_facets)
file(COPY "${gnu}/config/locale/gnu/c++locale_internal.h" DESTINATION "${PROJECT_BINARY_DIR}/gnu/bits")
foreach(target stdc++ of_1998 of_2017 old_facets)
  target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}/gnu")
  target_compile_options(${target} PRIVATE -Os -w)
  target_link_libraries(${target} PRIVATE as_on_linux)
endforeach()
# Its other form is written for GCC's way of catching.
set_source_files_properties("${gnu}/src/c++11/cxx11-ios_failure.cc" PROPERTIES COMPILE_OPTIONS -U__cpp_rtti)
# The linker in a browser cannot make stand-ins for its weak references to transactional memory.
set_source_files_properties("${gnu}/src/c++11/cow-stdexcept.cc" PROPERTIES COMPILE_OPTIONS -D_GLIBCXX_USE_WEAK_REF=0)

set(shim "${PROJECT_SOURCE_DIR}/../../grader/engine/shim")
add_library(start OBJECT ../runtime/start.c)
add_library(draws OBJECT ../runtime/draws.c)
add_library(runtime STATIC "${shim}/random.c" "${shim}/generators.c")
add_matching(runtime "${PROJECT_SOURCE_DIR}/../runtime" "start|draws" *.c *.cpp)
foreach(target start draws runtime)
  target_include_directories(${target} PRIVATE "${shim}")
  target_compile_options(${target} PRIVATE -O2 -Wall -Wextra -Werror)
  target_link_libraries(${target} PRIVATE as_on_linux)
  # A student may use the shim's plain names.
  foreach(name has_script next_draw seed_draws draw_for trace_event clock_readings hand_on_draws)
    target_compile_definitions(${target} PRIVATE ${name}=grader_shim_${name})
  endforeach()
endforeach()

# For web/build/clang.ts.
set(libraries runtime stdc++ exceptions c builtins)
list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
add_custom_command(OUTPUT start.o draws.o absent.txt DEPENDS start draws ${libraries} $<TARGET_OBJECTS:start> $<TARGET_OBJECTS:draws> absent.sh
                   COMMAND cp $<TARGET_OBJECTS:start> start.o COMMAND cp $<TARGET_OBJECTS:draws> draws.o
                   COMMAND sh "${PROJECT_SOURCE_DIR}/absent.sh" "${EMSCRIPTEN}/bin/llvm-nm" ${archives} >absent.txt)
add_custom_target(for_the_compiler ALL DEPENDS absent.txt)
