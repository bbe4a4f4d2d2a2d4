/* Where ROCm is installed. Link with -lrocm-core. */
#ifndef _ROCM_GETPATH_H_
#define _ROCM_GETPATH_H_

#define LIB_API_PUBLIC __attribute__((visibility("default")))
#define ATTRIBUTE_NON_NULL __attribute__((nonnull))

/* The spellings are AMD's. */
typedef enum {
  PathSuccess = 0,
  PathWindowsNotSet = -993,
  PathIncorrecPararmeters = -994,
  PathValuesNotDefined = -995,
  PathValuesTooLong = -996,
  PathFailedToGetBase = -997,
  PathLinuxRuntimeErrors = -998,
  PathErrorMAX = -999
} PathErrors_t;

#ifdef __cplusplus
extern "C" {
#endif

/* Gives ROCM_PATH if it is set, or else the prefix, with a slash at its end. The caller frees the path. */
LIB_API_PUBLIC PathErrors_t getROCmInstallPath(char** path, unsigned int* length) ATTRIBUTE_NON_NULL;

#ifdef __cplusplus
}
#endif

#endif
