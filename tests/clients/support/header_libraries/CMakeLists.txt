cmake_minimum_required(VERSION 3.21)
project(header_libraries LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(rocthrust 4.0 REQUIRED)
find_package(rocprim ${ROCPRIM_WANTED} REQUIRED)
find_package(hipcub REQUIRED)
find_package(hiprand REQUIRED)
find_package(rocrand REQUIRED)

add_executable(use_all use_all.cpp)
target_link_libraries(use_all PRIVATE roc::rocthrust roc::rocprim_hip hip::hipcub hip::hiprand roc::rocrand)
