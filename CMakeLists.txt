cmake_minimum_required(VERSION 3.18)
project(satranj LANGUAGES NONE)

option(SATRANJ_STRICT "Require the native kernel, and treat its warnings as errors" OFF)

# The kernel is optional: without it the package still installs, and searches in Python.
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
endif()
if(NOT Python_FOUND OR NOT "cxx_std_20" IN_LIST CMAKE_CXX_COMPILE_FEATURES)
  set(problem "satranj's native kernel needs a C++20 compiler and Python's headers.")
  if(SATRANJ_STRICT)
    message(FATAL_ERROR "${problem}")
  endif()
  message(WARNING "${problem} Search will run in Python, far more slowly.")
  return()
endif()

find_package(nanobind CONFIG REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_native NOMINSIZE LTO NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_native PRIVATE native)
target_compile_features(_native PRIVATE cxx_std_20)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  target_compile_options(_native PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                                         $<$<BOOL:${SATRANJ_STRICT}>:-Werror>)
  # Packing a partial placement into a vector register slows the counting loop by half.
  set_source_files_properties(native/boards/completions.cpp PROPERTIES
                              COMPILE_OPTIONS -fno-tree-slp-vectorize)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(_native PRIVATE -mpopcnt)
  endif()
endif()

install(TARGETS _native LIBRARY DESTINATION satranj/search)
