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
if(Python_FOUND AND "cxx_std_20" IN_LIST CMAKE_CXX_COMPILE_FEATURES)
  # Many compilers accept C++20 and lack parts of its library: GCC 10 has no bit_cast, and libc++
  # has atomic_ref only from version 19.
  include(CheckCXXSourceCompiles)
  set(CMAKE_CXX_STANDARD 20)
  check_cxx_source_compiles([[
    #include <algorithm>
    #include <atomic>
    #include <bit>
    #include <cstdint>
    #include <vector>
    int main() {
        auto word = std::bit_cast<std::uint64_t>(1.0);
        std::atomic_ref(word).store(std::rotl(word, 1), std::memory_order_relaxed);
        std::vector<int> bits{std::popcount(word), std::countr_zero(word)};
        std::erase_if(bits, [&](int bit) { return bit > static_cast<int>(std::bit_width(word)); });
        std::ranges::stable_sort(bits);
    }
  ]] SATRANJ_HAS_CXX20_LIBRARY)
  unset(CMAKE_CXX_STANDARD)
endif()
if(NOT SATRANJ_HAS_CXX20_LIBRARY)
  string(CONCAT problem "satranj's native kernel needs Python's headers and a C++20 compiler "
                        "with std::bit_cast, std::atomic_ref and std::ranges.")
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
