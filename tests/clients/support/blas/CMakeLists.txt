cmake_minimum_required(VERSION 3.21)
project(blas LANGUAGES C CXX)
add_compile_options(-Wall -Wextra -Werror)

find_package(rocblas 5.0 REQUIRED)
add_executable(in_c in_c.c)
target_link_libraries(in_c roc::rocblas)

find_package(hipblas 3.0 REQUIRED)
add_executable(in_cpp in_cpp.cpp)
target_link_libraries(in_cpp roc::hipblas)

find_package(rocsolver 3.30 REQUIRED)
add_executable(solve solve.c)
target_link_libraries(solve roc::rocsolver)
