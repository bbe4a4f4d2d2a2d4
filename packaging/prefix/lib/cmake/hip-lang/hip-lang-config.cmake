# CMake loads this for enable_language(HIP), and links every HIP target with the target named at the end.

get_filename_component(_hip_lang_root "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)

set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)

if(NOT TARGET hip-lang::device)
  add_library(hip-lang::amdhip64 SHARED IMPORTED)
  set_target_properties(hip-lang::amdhip64 PROPERTIES
    IMPORTED_LOCATION "${_hip_lang_root}/lib/libamdhip64.so.7"
    IMPORTED_SONAME libamdhip64.so.7
    INTERFACE_COMPILE_DEFINITIONS "$<$<COMPILE_LANGUAGE:HIP>:__HIP_ROCclr__=1>"
    INTERFACE_INCLUDE_DIRECTORIES "${_hip_lang_root}/include")
  add_library(hip-lang::device INTERFACE IMPORTED)
  set_target_properties(hip-lang::device PROPERTIES INTERFACE_LINK_LIBRARIES hip-lang::amdhip64)
endif()

set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
