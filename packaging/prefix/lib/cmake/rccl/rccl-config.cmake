include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/shared-library.cmake")
_rosehip_depend_on(hip)
_rosehip_library(roc::rccl SONAME librccl.so.1 LINKS hip::host)
