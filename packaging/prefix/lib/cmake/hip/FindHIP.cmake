# find_package(HIP MODULE), for projects from before CMake knew HIP. They put this directory on CMAKE_MODULE_PATH.
#
#   hip_add_executable(NAME SOURCE... [HIPCC_OPTIONS ...] [CLANG_OPTIONS ...] [NVCC_OPTIONS ...])
#   hip_add_library(NAME [STATIC | SHARED | MODULE] SOURCE... [the same options])
#
# hipcc compiles the .cu and .hip sources, and those with the property HIP_SOURCE_PROPERTY_FORMAT.

include("${CMAKE_CURRENT_LIST_DIR}/hip-config.cmake")
set(HIP_ROOT_DIR "${hip_ROOT_DIR}")
execute_process(COMMAND "${HIP_HIPCONFIG_EXECUTABLE}" --version OUTPUT_VARIABLE HIP_VERSION)
string(REGEX MATCH "^([0-9]+)\\.([0-9]+)\\.([0-9]+)" HIP_VERSION "${HIP_VERSION}")
set(HIP_VERSION_MAJOR "${CMAKE_MATCH_1}")
set(HIP_VERSION_MINOR "${CMAKE_MATCH_2}")
set(HIP_VERSION_PATCH "${CMAKE_MATCH_3}")
set(HIP_VERSION_STRING "${HIP_VERSION}")

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(HIP REQUIRED_VARS HIP_ROOT_DIR HIP_HIPCC_EXECUTABLE VERSION_VAR HIP_VERSION)

macro(hip_include_directories)
  foreach(_hip_directory ${ARGN})
    get_filename_component(_hip_directory "${_hip_directory}" ABSOLUTE)
    list(APPEND _hip_included "${_hip_directory}")
  endforeach()
endmacro()

# Sets `result` to the arguments, with an object in the place of each HIP source.
function(_hip_compile_sources target result)
  cmake_parse_arguments(given "" "" "HIPCC_OPTIONS;CLANG_OPTIONS;NVCC_OPTIONS;HCC_OPTIONS" ${ARGN})
  string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
  string(REPLACE ";" " " flags
    "${HIP_HIPCC_FLAGS};${HIP_HIPCC_FLAGS_${configuration}};${HIP_CLANG_FLAGS};${given_HIPCC_OPTIONS};${given_CLANG_OPTIONS}")
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}} ${flags}")
  list(TRANSFORM _hip_included PREPEND -I)
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")

  set(arguments)
  foreach(argument IN LISTS given_UNPARSED_ARGUMENTS)
    get_source_file_property(is_marked "${argument}" HIP_SOURCE_PROPERTY_FORMAT)
    if(is_marked OR argument MATCHES "\\.(cu|hip)$")
      get_filename_component(source "${argument}" ABSOLUTE)
      get_filename_component(name "${source}" NAME_WE)
      string(SHA1 place "${source}")
      string(SUBSTRING "${place}" 0 8 place)
      set(argument "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}-${name}-${place}.o")
      add_custom_command(OUTPUT "${argument}"
        COMMAND "${HIP_HIPCC_EXECUTABLE}" -x hip -c -fPIC "$<$<BOOL:${standard}>:-std=c++${standard}>" ${flags}
          ${_hip_included} "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
          "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
          -MD -MF "${argument}.d" "${source}" -o "${argument}"
        DEPENDS "${source}"
        DEPFILE "${argument}.d"
        COMMENT "Building HIP object for ${name}"
        COMMAND_EXPAND_LISTS VERBATIM)
    endif()
    list(APPEND arguments "${argument}")
  endforeach()
  set(${result} "${arguments}" PARENT_SCOPE)
endfunction()

# Through properties, so that the project may use either signature of target_link_libraries.
function(_hip_link_runtime target)
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES hip::host)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES hip::host)
endfunction()

function(hip_add_executable target)
  _hip_compile_sources(${target} arguments ${ARGN})
  add_executable(${target} ${arguments})
  _hip_link_runtime(${target})
endfunction()

function(hip_add_library target)
  _hip_compile_sources(${target} arguments ${ARGN})
  add_library(${target} ${arguments})
  _hip_link_runtime(${target})
endfunction()
