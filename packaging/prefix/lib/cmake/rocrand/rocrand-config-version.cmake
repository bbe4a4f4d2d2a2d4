include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/header-libraries.cmake")
_rosehip_read_version(rocrand/rocrand_version.h)
