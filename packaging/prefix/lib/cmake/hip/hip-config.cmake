# find_package(hip): hip::host for code that calls the runtime, and hip::device for code with kernels, which
# needs hipcc or amdclang++ as the C++ compiler. GPU_TARGETS lists the architectures.

get_filename_component(hip_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)

set(HIP_PLATFORM amd)
set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)
if(NOT HIP_CXX_COMPILER)
  set(HIP_CXX_COMPILER "${CMAKE_CXX_COMPILER}")
endif()
set(HIP_PACKAGE_PREFIX_DIR "${hip_ROOT_DIR}")
foreach(_hip_name hip HIP)
  set(${_hip_name}_INCLUDE_DIR "${hip_ROOT_DIR}/include")
  set(${_hip_name}_INCLUDE_DIRS "${hip_ROOT_DIR}/include")
  set(${_hip_name}_LIB_INSTALL_DIR "${hip_ROOT_DIR}/lib")
  set(${_hip_name}_BIN_INSTALL_DIR "${hip_ROOT_DIR}/bin")
  set(${_hip_name}_LIBRARY hip::host hip::device)
  set(${_hip_name}_LIBRARIES hip::host hip::device)
  set(${_hip_name}_HIPCC_EXECUTABLE "${hip_ROOT_DIR}/bin/hipcc")
  set(${_hip_name}_HIPCONFIG_EXECUTABLE "${hip_ROOT_DIR}/bin/hipconfig")
endforeach()

if(TARGET hip::amdhip64)
  return()
endif()

add_library(hip::amdhip64 SHARED IMPORTED)
set_target_properties(hip::amdhip64 PROPERTIES
  IMPORTED_LOCATION "${hip_ROOT_DIR}/lib/libamdhip64.so.7"
  IMPORTED_SONAME libamdhip64.so.7
  INTERFACE_INCLUDE_DIRECTORIES "${hip_ROOT_DIR}/include")

add_library(hip::host INTERFACE IMPORTED)
set_target_properties(hip::host PROPERTIES
  INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1
  INTERFACE_LINK_LIBRARIES hip::amdhip64)

set(_hip_options "SHELL:-x hip")
set(_hip_targets ${GPU_TARGETS})
if(NOT _hip_targets)
  set(_hip_targets ${AMDGPU_TARGETS})
endif()
foreach(_hip_target IN LISTS _hip_targets)
  list(APPEND _hip_options "--offload-arch=${_hip_target}")
endforeach()

add_library(hip::device INTERFACE IMPORTED)
set_target_properties(hip::device PROPERTIES
  INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:${_hip_options}>"
  INTERFACE_LINK_LIBRARIES hip::host)
