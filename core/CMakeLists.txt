# Each folder is one target that sees its own headers and those of the folders before it, and no others.
# They are object libraries because steps, formats and models register themselves, and nothing else names them.
set(layers_so_far "")
function(sulcus_layer name level)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  set(view ${CMAKE_CURRENT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)

  add_library(${name}_objects OBJECT ${sources})
  target_compile_options(${name}_objects PRIVATE ${level})
  target_include_directories(${name}_objects PUBLIC ${view})
  target_link_libraries(${name}_objects PUBLIC ${layers_so_far})

  # It halves the time of a first build. A compiler cache does better without.
  if(EMSCRIPTEN AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${name}_objects PRIVATE
      <algorithm> <functional> <map> <memory> <optional> <set> <span> <string> <variant> <vector>
      <Eigen/Core> <nlohmann/json.hpp>)
  endif()

  add_library(sulcus_${name} INTERFACE)
  set(objects "$<FILTER:$<TARGET_OBJECTS:${name}_objects>,EXCLUDE,[.]pch$>")
  target_link_libraries(sulcus_${name} INTERFACE ${name}_objects ${objects} ${layers_so_far})
  set(layers_so_far sulcus_${name} PARENT_SCOPE)
endfunction()

# These are called for each cell of a table, each number of a report and each channel.
set_source_files_properties(base/text.cpp base/json.cpp data/montage.cpp
  PROPERTIES COMPILE_OPTIONS ${SULCUS_ARITHMETIC_LEVEL} SKIP_PRECOMPILE_HEADERS ON)

sulcus_layer(base ${SULCUS_BOOKKEEPING_LEVEL})
sulcus_layer(kernels ${SULCUS_ARITHMETIC_LEVEL})
sulcus_layer(data ${SULCUS_BOOKKEEPING_LEVEL})
sulcus_layer(io ${SULCUS_ARITHMETIC_LEVEL})
sulcus_layer(dsp ${SULCUS_ARITHMETIC_LEVEL})
sulcus_layer(sim ${SULCUS_ARITHMETIC_LEVEL})
sulcus_layer(nn ${SULCUS_ARITHMETIC_LEVEL})
sulcus_layer(ml ${SULCUS_ARITHMETIC_LEVEL})
sulcus_layer(analysis ${SULCUS_BOOKKEEPING_LEVEL})
