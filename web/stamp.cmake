# cmake -DOUT=FILE -P stamp.cmake: writes a digest of the source that the web parts are made from. The grader and the parts each
# get one as they are built, and `export web` compares the two.
cmake_minimum_required(VERSION 3.22)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH project)
set(patterns grader/core/* grader/engine/* grader/languages/* grader/advice/* grader/report/* grader/examine/* grader/web/*
             web/build/* web/runtime/* web/src/* web/static/* web/system/*)
list(TRANSFORM patterns PREPEND "${project}/")
file(GLOB_RECURSE files ${patterns})
list(FILTER files EXCLUDE REGEX "\\.pyc$")
set(digests "")
foreach(path IN LISTS files ITEMS "${project}/web/package-lock.json" "${project}/web/CMakeLists.txt")
  file(MD5 "${path}" digest)
  string(APPEND digests ${digest})
endforeach()
string(MD5 digest "${digests}")
file(WRITE "${OUT}" "${digest}\n")
