include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/shared-library.cmake")
_rosehip_offer_version(2.27.7)
