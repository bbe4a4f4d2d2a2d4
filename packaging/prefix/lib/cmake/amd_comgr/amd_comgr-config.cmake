# find_package(amd_comgr): the target amd_comgr.

include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/common.cmake")
set(AMD_COMGR_PREFIX "${_rosehip_prefix}")
_rosehip_add_target(amd_comgr SONAME libamd_comgr.so.3)
