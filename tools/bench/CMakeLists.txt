add_executable(s4u_program s4u_program.cpp)
target_include_directories(s4u_program PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(s4u_program PRIVATE ${SIMGRID_LIBRARY})

add_executable(isocube_bench breadth.cpp interfaces.cpp main.cpp peers.cpp scale.cpp timing.cpp)
target_link_libraries(isocube_bench PRIVATE isocube::cli fmt::fmt)
target_compile_definitions(isocube_bench PRIVATE ISOCUBE_COMMAND="$<TARGET_FILE:isocube>"
                           S4U_PROGRAM="$<TARGET_FILE:s4u_program>")
add_dependencies(isocube_bench isocube s4u_program)
