isocube_library(cli cli output)
target_link_libraries(isocube_cli PUBLIC isocube::algorithms isocube::platforms
                      PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
set_source_files_properties(cli/cli.cpp PROPERTIES COMPILE_DEFINITIONS
                            ISOCUBE_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)

add_executable(isocube main.cpp)
target_link_libraries(isocube PRIVATE isocube::cli)
