# For the package of a shared library. Both of its files start with
#
#   include("${CMAKE_CURRENT_LIST_DIR}/../rosehip/shared-library.cmake")
#
# and go on, in hipblas-config-version.cmake and in hipblas-config.cmake:
#
#   _rosehip_offer_version(3.2.0)
#
#   _rosehip_depend_on(hip hipblas-common)
#   _rosehip_library(roc::hipblas SONAME libhipblas.so.3 LINKS roc::hipblas-common hip::host)
#
# Leave out SONAME if the package has only headers, as hipblas-common has. `FOLDER hiprand` puts include/hiprand on the
# include path too.

include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

# Adds the target, and sets variables such as hipblas_LIBRARIES and HIPBLAS_INCLUDE_DIRS.
macro(_rosehip_library target)
  _rosehip_add_target(${target} ${ARGN})
  string(REGEX REPLACE "^.*::" "" _rosehip_lower "${target}")
  string(TOUPPER "${_rosehip_lower}" _rosehip_upper)
  _rosehip_set_variables("${_rosehip_lower};${_rosehip_upper}" ${target})
endmacro()
