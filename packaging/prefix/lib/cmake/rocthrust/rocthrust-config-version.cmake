include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/header-libraries.cmake")
_rosehip_read_version(thrust/rocthrust_version.hpp)
