cmake_minimum_required(VERSION 3.21)
project(variables LANGUAGES CXX)

find_package(hip REQUIRED)
if(NOT TARGET Threads::Threads)
  message(FATAL_ERROR "The package hip should have found Threads")
endif()
file(WRITE "${CMAKE_BINARY_DIR}/variables" "${GPU_TARGETS} ${GPU_BUILD_TARGETS} ${ROCM_PATH} ${HIP_CLANG_ROOT}")
