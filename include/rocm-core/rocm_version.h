/* The version of ROCm that rosehip stands in for. The functions need -lrocm-core. */
#ifndef _ROCM_VERSION_H_
#define _ROCM_VERSION_H_

#define ROCM_VERSION_MAJOR 7
#define ROCM_VERSION_MINOR 2
#define ROCM_VERSION_PATCH 4
#define ROCM_BUILD_INFO "7.2.4.0-0-rosehip"

#define LIB_API_PUBLIC __attribute__((visibility("default")))
#define ATTRIBUTE_NON_NULL __attribute__((nonnull))

typedef enum {
  VerSuccess = 0,
  VerIncorrectParameters = 1,
  VerMemoryAllocationFailed = 2,
  VerValuesNotDefined = 3,
  VerErrorMAX = 4
} VerErrors;

#ifdef __cplusplus
extern "C" {
#endif

LIB_API_PUBLIC VerErrors getROCmVersion(unsigned int* major, unsigned int* minor, unsigned int* patch)
    ATTRIBUTE_NON_NULL;

/* Prints ROCM_BUILD_INFO to standard output. */
LIB_API_PUBLIC VerErrors printBuildInfo(void);

#ifdef __cplusplus
}
#endif

#endif
