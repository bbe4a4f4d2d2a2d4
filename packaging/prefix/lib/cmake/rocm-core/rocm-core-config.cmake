# find_package(rocm-core): the target rocm-core.

get_filename_component(ROCM_PATH "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
set(ROCM_CORE_INCLUDE_DIR "${ROCM_PATH}/include")
set(ROCM_CORE_LIB_DIR "${ROCM_PATH}/lib")
set(rocm_core_INCLUDE_DIR "${ROCM_CORE_INCLUDE_DIR}")
set(rocm_core_LIB_DIR "${ROCM_CORE_LIB_DIR}")

if(NOT TARGET rocm-core)
  add_library(rocm-core SHARED IMPORTED)
  set_target_properties(rocm-core PROPERTIES
    IMPORTED_LOCATION "${ROCM_CORE_LIB_DIR}/librocm-core.so.1"
    IMPORTED_SONAME librocm-core.so.1)
endif()
