# What the packages of AMD's header libraries share. A prefix lacks a library if its build could not get it.

include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

# For a package's version file: offers the version that a header defines.
macro(_rosehip_read_version header)
  if(EXISTS "${_rosehip_include}/${header}")
    file(STRINGS "${_rosehip_include}/${header}" _rosehip_line REGEX "^#define [A-Z]+_VERSION [0-9]+" LIMIT_COUNT 1)
    string(REGEX MATCH "[0-9]+" _rosehip_number "${_rosehip_line}")
    math(EXPR _rosehip_major "${_rosehip_number} / 100000")
    math(EXPR _rosehip_minor "${_rosehip_number} / 100 % 1000")
    math(EXPR _rosehip_patch "${_rosehip_number} % 100")
    _rosehip_offer_version(${_rosehip_major}.${_rosehip_minor}.${_rosehip_patch})
  else()
    # The package's own file then says what is wrong.
    set(PACKAGE_VERSION_COMPATIBLE TRUE)
  endif()
endmacro()

# Ends the package's file unless the library's folder and the package that it builds on are there.
macro(_rosehip_require folder dependency)
  if(NOT EXISTS "${_rosehip_include}/${folder}")
    set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
    set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE
      "This rosehip was built without ${folder}. Build it again with ROCM_HEADERS set to a ROCm 7 prefix.")
    return()
  endif()
  _rosehip_depend_on(${dependency})
endmacro()
