include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/shared-library.cmake")
_rosehip_depend_on(hip)
_rosehip_library(roc::hipsparse SONAME libhipsparse.so.4 LINKS hip::host)
