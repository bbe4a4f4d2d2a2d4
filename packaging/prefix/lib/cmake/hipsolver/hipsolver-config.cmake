include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/shared-library.cmake")
_rosehip_depend_on(hip)
_rosehip_library(roc::hipsolver SONAME libhipsolver.so.1 LINKS hip::host)
