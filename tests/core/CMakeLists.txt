find_package(Catch2 3 REQUIRED)

# conda-forge's Catch2 needs its own, newer libstdc++, which is found beside it when a test starts.
add_link_options($<$<PLATFORM_ID:Linux>:LINKER:--allow-shlib-undefined>)

# One program for each folder of core/, so that testing a folder builds only it and those before it.
foreach(layer base kernels data io dsp sim nn ml analysis)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_include_directories(${layer}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${layer}_tests PRIVATE sulcus_${layer} Catch2::Catch2WithMain)
    set_target_properties(${layer}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  endif()
endforeach()
