# find_package(hiprtc): the target hiprtc::hiprtc.

get_filename_component(hiprtc_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
set(hiprtc_BIN_INSTALL_DIR "${hiprtc_ROOT_DIR}/bin")
set(hiprtc_LIB_INSTALL_DIR "${hiprtc_ROOT_DIR}/lib")
set(hiprtc_INCLUDE_DIR "${hiprtc_ROOT_DIR}/include")
set(hiprtc_INCLUDE_DIRS "${hiprtc_ROOT_DIR}/include")
set(hiprtc_LIBRARIES hiprtc::hiprtc)

if(NOT TARGET hiprtc::hiprtc)
  add_library(hiprtc::hiprtc SHARED IMPORTED)
  set_target_properties(hiprtc::hiprtc PROPERTIES
    IMPORTED_LOCATION "${hiprtc_ROOT_DIR}/lib/libhiprtc.so.7"
    IMPORTED_SONAME libhiprtc.so.7
    INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1
    INTERFACE_INCLUDE_DIRECTORIES "${hiprtc_INCLUDE_DIRS}")
endif()
