/* The description of an array that is spread over several devices. */
#ifndef HIPLIBXT_H_
#define HIPLIBXT_H_

#include <stddef.h>

#include "api/descriptor_types.h"

#define MAX_HIP_DESCRIPTOR_GPUS 64

typedef struct hipXtDesc_t {
  int version;
  int nGPUs;
  int GPUs[MAX_HIP_DESCRIPTOR_GPUS];
  void* data[MAX_HIP_DESCRIPTOR_GPUS];
  size_t size[MAX_HIP_DESCRIPTOR_GPUS];
  void* hipXtState;
} hipXtDesc;

typedef struct hipLibXtDesc_t {
  int version;
  hipXtDesc* descriptor;
  hiplibFormat library;
  int subFormat;
  void* libDescriptor;
} hipLibXtDesc;

#endif
