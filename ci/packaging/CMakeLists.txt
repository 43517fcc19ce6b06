# The references are installed as source only: on the PATH, a student's program could simply run them.
install(TARGETS grader RUNTIME DESTINATION bin)
install(TARGETS warden shim grader-review grader-git RUNTIME DESTINATION lib/grader LIBRARY DESTINATION lib/grader)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/grader/locale" DESTINATION lib/grader)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/grader" DESTINATION share)
install(FILES grader.1 DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME grader)
install(FILES grader-config.cmake DESTINATION lib/cmake/grader)
install(PROGRAMS ../services/slurm-batch DESTINATION share/grader)

# Only the tarball takes this component. RPATH, unlike RUNPATH, also serves the libraries' own libraries.
set_target_properties(grader PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/grader/runtime" INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(grader-review grader-git PROPERTIES INSTALL_RPATH "$ORIGIN/runtime" INSTALL_RPATH_USE_LINK_PATH ON)
foreach(program grader grader-review grader-git)
  target_link_options(${program} PRIVATE -Wl,--disable-new-dtags)
endforeach()
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "$<TARGET_FILE:grader>" "$<TARGET_FILE:grader-review>" "$<TARGET_FILE:grader-git>"
       RESOLVED_DEPENDENCIES_VAR libraries PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|stdc\\+\\+|gcc_s)\\.so")
  file(INSTALL ${libraries} DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/grader/runtime" FOLLOW_SYMLINK_CHAIN)
]] COMPONENT runtime EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_SOURCE_DIR}/each-package.cmake")
set(CPACK_PACKAGE_CONTACT "The grader maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS g++)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, default-jdk-headless")
include(CPack)
