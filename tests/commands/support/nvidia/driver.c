// A stand-in for libcuda.so.1, with GPUs whose memory is the host's and whose kernels do nothing. Variables say how it
// fails. `functions.h` has FUNCTION(name) for each that rosehip looks up.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INVALID_VALUE = 1 };

// What every call gives once a kernel has faulted.
static atomic_int fault;

static int setting(const char* name, int otherwise) { return getenv(name) ? atoi(getenv(name)) : otherwise; }

// The stand-in for cuBLAS reads this.
int is_capturing;
int cuStreamBeginCapture_v2(void* stream, unsigned mode) { return is_capturing = 1, 0; }
int cuStreamEndCapture(void* stream, void** graph) { return is_capturing = 0, *graph = stream, 0; }

int cuInit(unsigned flags) { return setting("INIT", 0); }
int cuDriverGetVersion(int* version) { return *version = setting("VERSION", 12000), 0; }
int cuGetErrorString(int status, const char** text) { return *text = "a mock error", 0; }

// As the real driver does, it shows only the GPUs that CUDA_VISIBLE_DEVICES lists. Here each is one digit.
static int number_on_machine(int device) {
  const char* list = getenv("CUDA_VISIBLE_DEVICES");
  return list ? list[2 * device] - '0' : device;
}
int cuDeviceGetCount(int* count) {
  const char* list = getenv("CUDA_VISIBLE_DEVICES");
  return *count = list ? (strlen(list) + 1) / 2 : setting("GPUS", 1), 0;
}
int cuDeviceGet(int* device, int ordinal) { return *device = ordinal, 0; }
int cuDeviceGetName(char* name, int room, int device) { return sprintf(name, "gpu%d", number_on_machine(device)), 0; }
int cuDeviceGetUuid_v2(char* uuid, int device) { return memset(uuid, 0xa0 + number_on_machine(device), 16), 0; }

int cuDevicePrimaryCtxRetain(void** context, int device) {
  enum { BUSY = 46 };
  static int calls;
  return calls++ < setting("BUSY_CALLS", 0) ? BUSY : setting("CONTEXT", 0);
}
int cuCtxGetCurrent(void** context) { return 0; }

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  enum { COMPUTE_MODE = 20, MAJOR = 75, MINOR = 76 };
  char name[32];
  sprintf(name, "ATTRIBUTE_%d", attribute);
  const int usual = attribute == MINOR || attribute == COMPUTE_MODE ? 0 : 1024;
  *value = attribute == MAJOR ? setting("MAJOR", 9) : setting(name, usual);
  return 0;
}

int cuMemGetInfo_v2(size_t* free, size_t* total) { return *free = *total = 1 << 30, fault; }
int cuMemAlloc_v2(void** address, size_t bytes) { return *address = calloc(bytes, 1), fault; }
int cuMemHostAlloc(void** address, size_t bytes, unsigned flags) { return cuMemAlloc_v2(address, bytes); }
int cuMemcpyAsync(void* to, const void* from, size_t bytes, void* stream) { return memcpy(to, from, bytes), fault; }

struct Plane {
  size_t x, y;
  int memory_type;
  char *host, *device, *array;
  size_t pitch;
};
struct Copy2d {
  struct Plane from, to;
  size_t row_bytes, rows;
};
// The real driver refuses some pitches, so this one refuses all unless it is told not to.
int cuMemcpy2DAsync_v2(const struct Copy2d* copy, void* stream) {
  if (!setting("COPIES_2D", 0)) return INVALID_VALUE;
  for (size_t row = 0; row < copy->rows; ++row)
    memcpy(copy->to.device + row * copy->to.pitch, copy->from.device + row * copy->from.pitch, copy->row_bytes);
  return fault;
}

int cuModuleLoadDataEx(void) { return setting("LOAD", fault); }
int cuFuncGetAttribute(int* value, int attribute, void* function) { return *value = attribute == 0 ? 1024 : 0, fault; }

// As on a GPU, it is a later call that reports the fault.
int cuLaunchKernel(void* function, int grid_x, int grid_y, int grid_z, int block_x, int block_y, int block_z) {
  return block_z > 64 ? INVALID_VALUE : atomic_exchange(&fault, setting("FAULT", 0));
}

static int any_other(void) { return fault; }
#define FUNCTION(name) __asm__(".ifndef " #name "\n.globl " #name "\n.set " #name ", any_other\n.endif");
#include "functions.h"
