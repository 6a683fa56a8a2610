# Read by find_package(isocube). The libraries are static, so a program links what they use.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(pugixml)
block(SCOPE_FOR VARIABLES PROPAGATE isocube_FOUND isocube_NOT_FOUND_MESSAGE)
  set(Boost_USE_STATIC_LIBS ON)
  find_dependency(Boost CONFIG COMPONENTS graph)
endblock()
include(${CMAKE_CURRENT_LIST_DIR}/isocube-targets.cmake)
