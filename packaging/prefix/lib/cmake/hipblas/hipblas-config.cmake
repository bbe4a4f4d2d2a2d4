include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/shared-library.cmake")
_rosehip_depend_on(hip hipblas-common)
_rosehip_library(roc::hipblas SONAME libhipblas.so.3 LINKS roc::hipblas-common hip::host)
