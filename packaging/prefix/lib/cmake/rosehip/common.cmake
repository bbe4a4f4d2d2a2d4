# What the packages of all libraries share, whether a library is a file or only headers.

get_filename_component(_rosehip_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(_rosehip_include "${_rosehip_prefix}/include")

# For a package's version file. As with AMD's packages, a request is met by a later version with the same major number.
macro(_rosehip_offer_version version)
  set(PACKAGE_VERSION "${version}")
  string(REGEX MATCH "^[0-9]+" _rosehip_major "${PACKAGE_VERSION}")
  if(PACKAGE_FIND_VERSION_MAJOR EQUAL _rosehip_major AND PACKAGE_FIND_VERSION VERSION_LESS_EQUAL PACKAGE_VERSION)
    set(PACKAGE_VERSION_COMPATIBLE TRUE)
  endif()
  if(PACKAGE_FIND_VERSION VERSION_EQUAL PACKAGE_VERSION)
    set(PACKAGE_VERSION_EXACT TRUE)
  endif()
endmacro()

# Finds the named packages, first in this prefix, and ends the package's file if one is missing.
macro(_rosehip_depend_on)
  include(CMakeFindDependencyMacro)
  foreach(_rosehip_dependency ${ARGN})
    find_dependency(${_rosehip_dependency} CONFIG HINTS "${_rosehip_prefix}")
  endforeach()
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

# Adds an imported target. Without a SONAME it has only headers. FOLDER is one more include directory, under include/.
function(_rosehip_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "SONAME;FOLDER" "LINKS")
  if(TARGET ${name})
    return()
  endif()
  if(given_SONAME)
    add_library(${name} SHARED IMPORTED)
    set_target_properties(${name} PROPERTIES
      IMPORTED_LOCATION "${_rosehip_prefix}/lib/${given_SONAME}"
      IMPORTED_SONAME "${given_SONAME}")
  else()
    add_library(${name} INTERFACE IMPORTED)
  endif()
  target_include_directories(${name} INTERFACE "${_rosehip_include}")
  if(given_FOLDER)
    target_include_directories(${name} INTERFACE "${_rosehip_include}/${given_FOLDER}")
  endif()
  target_link_libraries(${name} INTERFACE ${given_LINKS})
endfunction()
