# With rosehip's bin on PATH:  cmake -B build && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.21)
project(examples LANGUAGES CXX HIP)
enable_testing()

foreach(name saxpy reduce streams blas fft sparse solver all_reduce)
  add_executable(${name} ${name}.hip)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

find_package(hipblas REQUIRED)
target_link_libraries(blas PRIVATE roc::hipblas)

find_package(hipfft REQUIRED)
target_link_libraries(fft PRIVATE hip::hipfft)

find_package(hipsolver 3.0 REQUIRED)
target_link_libraries(solver PRIVATE roc::hipsolver)

find_package(rccl 2.27 REQUIRED)
target_link_libraries(all_reduce PRIVATE roc::rccl)

find_package(hipsparse REQUIRED)
target_link_libraries(sparse PRIVATE roc::hipsparse)

find_package(hiprand QUIET)
if(hiprand_FOUND)
  add_executable(random random.hip)
  target_link_libraries(random PRIVATE hip::hiprand)
  add_test(NAME random COMMAND random)
endif()
