# The library is rosehip's, and the headers are AMD's.
include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/header-libraries.cmake")
_rosehip_require(hiprand rocrand)
_rosehip_add_target(hip::hiprand SONAME libhiprand.so.1 FOLDER hiprand LINKS roc::rocrand hip::host)
_rosehip_set_variables("hiprand;HIPRAND" "hip::hiprand")
