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

if(DEFINED ENV{ROCM_PATH})
  set(ROCM_PATH "$ENV{ROCM_PATH}")
elseif(NOT DEFINED ROCM_PATH)
  set(ROCM_PATH "${hip_ROOT_DIR}")
endif()
set(HIP_CLANG_ROOT "${hip_ROOT_DIR}/llvm")
set(amdhip64_type SHARED_LIBRARY)
if(NOT DEFINED HIP_CLANG_NUM_PARALLEL_JOBS)
  set(HIP_CLANG_NUM_PARALLEL_JOBS 1)
endif()

if(DEFINED AMDGPU_TARGETS AND NOT DEFINED GPU_TARGETS)
  set(GPU_TARGETS "${AMDGPU_TARGETS}")
endif()
if(NOT GPU_TARGETS)
  execute_process(COMMAND "${HIP_CLANG_ROOT}/bin/amdgpu-arch" OUTPUT_VARIABLE _hip_found OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(REPLACE "\n" ";" _hip_found "${_hip_found}")
  list(REMOVE_DUPLICATES _hip_found)
  set(GPU_TARGETS "${_hip_found}" CACHE STRING "The architectures to compile for")
endif()
# This follows GPU_TARGETS from one configuration to the next, unless the user has set it.
if(NOT GPU_BUILD_TARGETS OR GPU_BUILD_TARGETS STREQUAL _hip_followed_targets)
  set(GPU_BUILD_TARGETS "${GPU_TARGETS}" CACHE STRING "The architectures that hip::device compiles for" FORCE)
  set(_hip_followed_targets "${GPU_TARGETS}" CACHE INTERNAL "")
endif()

include(CMakeFindDependencyMacro)
find_dependency(Threads)

if(TARGET hip::amdhip64)
  return()
endif()

add_library(hip::amdhip64 SHARED IMPORTED)
set_target_properties(hip::amdhip64 PROPERTIES
  IMPORTED_LOCATION "${hip_ROOT_DIR}/lib/libamdhip64.so.7"
  IMPORTED_SONAME libamdhip64.so.7
  INTERFACE_COMPILE_DEFINITIONS USE_PROF_API=1
  INTERFACE_INCLUDE_DIRECTORIES "${hip_ROOT_DIR}/include")

add_library(hip::host INTERFACE IMPORTED)
set_target_properties(hip::host PROPERTIES
  INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1
  INTERFACE_LINK_LIBRARIES hip::amdhip64)

# The link needs the architectures too, for the device code of -fgpu-rdc.
list(TRANSFORM GPU_BUILD_TARGETS PREPEND "--offload-arch=" OUTPUT_VARIABLE _hip_architectures)

add_library(hip::device INTERFACE IMPORTED)
set_target_properties(hip::device PROPERTIES
  INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-x hip;${_hip_architectures}>"
  INTERFACE_LINK_OPTIONS "$<$<LINK_LANG_AND_ID:CXX,Clang>:--hip-link;${_hip_architectures}>"
  INTERFACE_INCLUDE_DIRECTORIES "${hip_ROOT_DIR}/include"
  INTERFACE_LINK_LIBRARIES hip::host)
