include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/shared-library.cmake")
_rosehip_depend_on(hip)
_rosehip_library(hip::hipfft SONAME libhipfft.so.0 LINKS hip::host)
