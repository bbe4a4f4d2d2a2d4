include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/shared-library.cmake")
_rosehip_depend_on(hip rocblas)
_rosehip_library(roc::rocsolver SONAME librocsolver.so.0 LINKS roc::rocblas hip::host)
