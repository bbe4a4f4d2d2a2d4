cmake_minimum_required(VERSION 3.21)
project(which_rocm C)

find_package(rocm-core 7.2 REQUIRED)
add_executable(which_rocm which_rocm.c)
target_include_directories(which_rocm PRIVATE ${ROCM_CORE_INCLUDE_DIR})
target_link_libraries(which_rocm PRIVATE rocm-core)
target_compile_definitions(which_rocm PRIVATE PACKAGE_VERSION="${rocm-core_VERSION}")
