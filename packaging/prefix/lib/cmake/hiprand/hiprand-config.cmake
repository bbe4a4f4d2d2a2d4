# The target gives the device API, which is all in headers.
include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/header-libraries.cmake")
_rosehip_require(hiprand rocrand)
_rosehip_add_target(hip::hiprand FOLDER hiprand LINKS roc::rocrand)
_rosehip_set_variables("hiprand;HIPRAND" "hip::hiprand")
