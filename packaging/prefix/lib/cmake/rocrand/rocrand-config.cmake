# The library is rosehip's, and the headers are AMD's.
include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/header-libraries.cmake")
_rosehip_require(rocrand hip)
_rosehip_add_target(roc::rocrand SONAME librocrand.so.1 FOLDER rocrand LINKS hip::host)
_rosehip_set_variables("rocrand;rocRAND;ROCRAND" "roc::rocrand")
