include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/header-libraries.cmake")
_rosehip_require(hipcub rocprim)
_rosehip_add_target(hip::hipcub LINKS roc::rocprim_hip)
_rosehip_set_variables("hipcub;HIPCUB" "hip::hipcub")
