# The target gives the device API, which is all in headers.
include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/header-libraries.cmake")
_rosehip_require(rocrand hip)
_rosehip_add_target(roc::rocrand FOLDER rocrand LINKS hip::host)
_rosehip_set_variables("rocrand;rocRAND;ROCRAND" "roc::rocrand")
