# What all of the project's targets have in common.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# A project that fetches this one may have chosen no build type.
add_compile_options($<$<CONFIG:>:-O2>)

# Fused multiply-adds would round differently from one processor to the next.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off)
if(ISOCUBE_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 warns wrongly inside std::string and std::variant, and GCC 14 of a view's items.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-dangling-reference)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Clang 19 warns inside the std::stable_sort of GCC 12's library.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_compile_options(-mpopcnt)
endif()
if(ISOCUBE_SANITIZE)
  add_compile_options(-fsanitize=${ISOCUBE_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${ISOCUBE_SANITIZE})
  # SimGrid's reference counts use a fence, which ThreadSanitizer warns that it cannot follow.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()
if(ISOCUBE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# isocube_sources(VARIABLE FOLDER...): every source file directly in the folders.
function(isocube_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# isocube_library(NAME FOLDER...): the static library isocube::NAME.
function(isocube_library name)
  isocube_sources(sources ${ARGN})
  add_library(isocube_${name} STATIC ${sources})
  add_library(isocube::${name} ALIAS isocube_${name})
  set_target_properties(isocube_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(isocube_${name} PUBLIC cxx_std_20)
  target_include_directories(isocube_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/isocube>)
  target_link_libraries(isocube_${name} PRIVATE fmt::fmt)
  if(name STREQUAL "sim")
    target_precompile_headers(isocube_sim PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)
  else()
    target_precompile_headers(isocube_${name} REUSE_FROM isocube_sim)
  endif()
endfunction()
