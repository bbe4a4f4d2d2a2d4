include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/header-libraries.cmake")
_rosehip_require(thrust rocprim)
_rosehip_add_target(roc::rocthrust LINKS roc::rocprim_hip)
_rosehip_set_variables("rocthrust;ROCTHRUST" "roc::rocthrust")
