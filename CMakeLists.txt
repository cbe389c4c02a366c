cmake_minimum_required(VERSION 3.24)
project(sulcus CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(SULCUS_HEADERS "" CACHE PATH "A folder that holds Eigen/, xsimd/, nlohmann/, fast_float/, kissfft/ and catch2/")
include_directories(SYSTEM ${SULCUS_HEADERS})

# Fused multiply-adds would make the last bits depend on the processor.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
add_compile_definitions(EIGEN_DONT_PARALLELIZE)

if(EMSCRIPTEN)
  # Eigen is scalar unless an SSE flag stands beside -msimd128. Both engines link these same objects.
  add_compile_options(-msimd128 -msse4.2 -pthread -fwasm-exceptions)
  add_compile_definitions(NDEBUG)
  set(SULCUS_ARITHMETIC_LEVEL -O3)
  set(SULCUS_BOOKKEEPING_LEVEL -Oz) # The page may load a megabyte before its first result.
else()
  set(SULCUS_SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all CACHE STRING "For the native build")
  add_compile_options(${SULCUS_SANITIZERS} -g1 -pthread)
  add_link_options(${SULCUS_SANITIZERS} -pthread)
  # Sanitized Eigen takes several times as long to compile when optimised, and the native tests are small.
  set(SULCUS_ARITHMETIC_LEVEL -O0)
  set(SULCUS_BOOKKEEPING_LEVEL -O0)
endif()

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  add_subdirectory(tests/core)
endif()
