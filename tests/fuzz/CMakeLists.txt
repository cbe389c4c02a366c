# A project of its own, since libFuzzer needs Clang and optimised, instrumented code.
cmake_minimum_required(VERSION 3.24)
project(sulcus_fuzz CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(SULCUS_HEADERS "" CACHE PATH "A folder that holds Eigen/, nlohmann/ and fast_float/")
set(core ${CMAKE_CURRENT_SOURCE_DIR}/../../core)

file(GLOB_RECURSE parsers CONFIGURE_DEPENDS ${core}/io/*.cpp)
file(GLOB support CONFIGURE_DEPENDS ${core}/base/*.cpp ${core}/data/*.cpp)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
set(settings ${core}/base/json.cpp ${core}/base/settings.cpp ${core}/base/validation.cpp)
set_source_files_properties(${parsers} ${settings} PROPERTIES COMPILE_OPTIONS "${sanitizers}")

add_executable(fuzz_files fuzz_files.cpp ${parsers} ${support})
target_include_directories(fuzz_files PRIVATE ${core} ../core)
target_include_directories(fuzz_files SYSTEM PRIVATE ${SULCUS_HEADERS})
target_compile_definitions(fuzz_files PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(fuzz_files PRIVATE -O1 -g1 -fsanitize=address)
target_link_options(fuzz_files PRIVATE ${sanitizers} -pthread)
