foreach(name IN ITEMS prefix deb)
  add_test(NAME "install: ${name}"
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR})
  # Both write the build folder's list of installed files.
  set_tests_properties("install: ${name}" PROPERTIES RESOURCE_LOCK install
                       ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endforeach()
