cmake_minimum_required(VERSION 3.25)
project(stencil LANGUAGES CXX)

find_package(isocube REQUIRED)

add_executable(stencil stencil.cpp)
target_link_libraries(stencil PRIVATE isocube::isocube)
