option(SULCUS_QUICK_LINK "Link in seconds, and keep function names for profiles" OFF)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
add_library(bindings OBJECT ${sources})
target_compile_options(bindings PRIVATE ${SULCUS_BOOKKEEPING_LEVEL})
target_link_libraries(bindings PUBLIC sulcus_analysis)

function(sulcus_engine name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE bindings embind)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/engine)
  target_link_options(${name} PRIVATE
    "$<IF:$<BOOL:${SULCUS_QUICK_LINK}>,-O1;--profiling-funcs,-Os>"
    -fwasm-exceptions -Wno-version-check --no-entry
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 # for the page's Content-Security-Policy
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=4GB
    -sSTACK_SIZE=2MB # Eigen keeps up to 128 KB on the stack
    ${ARGN})
endfunction()

sulcus_engine(single -sEXPORTED_RUNTIME_METHODS=HEAPU8)
sulcus_engine(threads -pthread -Wno-pthreads-mem-growth -sDEFAULT_PTHREAD_STACK_SIZE=1MB
  -sPTHREAD_POOL_SIZE=Module.helperThreads -sPTHREAD_POOL_DELAY_LOAD -sEXPORTED_RUNTIME_METHODS=HEAPU8,PThread)
