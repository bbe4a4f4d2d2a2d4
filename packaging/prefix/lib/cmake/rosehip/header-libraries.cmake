# What the packages of AMD's header libraries share. A prefix lacks a library if its build could not get it.

get_filename_component(_rosehip_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)

# For a package's version file. As with AMD's packages, a request is met by a later version with the same major number.
macro(_rosehip_read_version header)
  if(EXISTS "${_rosehip_include}/${header}")
    file(STRINGS "${_rosehip_include}/${header}" _rosehip_line REGEX "^#define [A-Z]+_VERSION [0-9]+" LIMIT_COUNT 1)
    string(REGEX MATCH "[0-9]+" _rosehip_number "${_rosehip_line}")
    math(EXPR _rosehip_major "${_rosehip_number} / 100000")
    math(EXPR _rosehip_minor "${_rosehip_number} / 100 % 1000")
    math(EXPR _rosehip_patch "${_rosehip_number} % 100")
    set(PACKAGE_VERSION "${_rosehip_major}.${_rosehip_minor}.${_rosehip_patch}")
    if(PACKAGE_FIND_VERSION_MAJOR EQUAL _rosehip_major AND PACKAGE_FIND_VERSION VERSION_LESS_EQUAL PACKAGE_VERSION)
      set(PACKAGE_VERSION_COMPATIBLE TRUE)
    endif()
    if(PACKAGE_FIND_VERSION VERSION_EQUAL PACKAGE_VERSION)
      set(PACKAGE_VERSION_EXACT TRUE)
    endif()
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
  include(CMakeFindDependencyMacro)
  find_dependency(${dependency} CONFIG HINTS "${_rosehip_include}/..")
endmacro()

# Sets NAME_INCLUDE_DIR and its kin for each spelling of the package's name.
macro(_rosehip_set_variables spellings targets)
  foreach(_rosehip_name ${spellings})
    set(${_rosehip_name}_INCLUDE_DIR "${_rosehip_include}")
    set(${_rosehip_name}_INCLUDE_DIRS "${_rosehip_include}")
    set(${_rosehip_name}_LIBRARY ${targets})
    set(${_rosehip_name}_LIBRARIES ${targets})
  endforeach()
endmacro()

function(_rosehip_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "FOLDER" "LINKS")
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED)
    target_include_directories(${name} INTERFACE "${_rosehip_include}")
    if(given_FOLDER)
      target_include_directories(${name} INTERFACE "${_rosehip_include}/${given_FOLDER}")
    endif()
    target_link_libraries(${name} INTERFACE ${given_LINKS})
  endif()
endfunction()
