/* The code object manager, of which rosehip has the part that compiles HIP source. Link with -lamd_comgr. */
#ifndef AMD_COMGR_H_
#define AMD_COMGR_H_

#include <stddef.h>
#include <stdint.h>
#ifndef __cplusplus
#include <stdbool.h>
#endif

#define AMD_COMGR_INTERFACE_VERSION_MAJOR 3
#define AMD_COMGR_INTERFACE_VERSION_MINOR 0

#define AMD_COMGR_CALL
#define AMD_COMGR_API
#ifndef AMD_COMGR_DEPRECATED
#define AMD_COMGR_DEPRECATED(message) __attribute__((deprecated(message)))
#endif

#include "api/types.h"

typedef enum amd_comgr_symbol_type_s {
  AMD_COMGR_SYMBOL_TYPE_UNKNOWN = -1,
  AMD_COMGR_SYMBOL_TYPE_NOTYPE = 0,
  AMD_COMGR_SYMBOL_TYPE_OBJECT = 1,
  AMD_COMGR_SYMBOL_TYPE_FUNC = 2,
  AMD_COMGR_SYMBOL_TYPE_SECTION = 3,
  AMD_COMGR_SYMBOL_TYPE_FILE = 4,
  AMD_COMGR_SYMBOL_TYPE_COMMON = 5,
  AMD_COMGR_SYMBOL_TYPE_AMDGPU_HSA_KERNEL = 10
} amd_comgr_symbol_type_t;

typedef struct code_object_info_s {
  const char* isa;
  size_t size;
  uint64_t offset;
} amd_comgr_code_object_info_t;

#include "api/functions.h"

#endif
