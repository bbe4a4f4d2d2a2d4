// Adds up a vector from each device with RCCL.    ROSEHIP_DEVICES=cpu:4 rosehip run all_reduce.hip -lrccl
#include <hip/hip_runtime.h>
#include <rccl/rccl.h>

#include <vector>

#include "check.h"

__global__ void fill(float* vector, float value) { vector[threadIdx.x] = value; }

int main() {
  const int length = 256;
  int devices;
  CHECK(hipGetDeviceCount(&devices));
  std::vector<ncclComm_t> comms(devices);
  if (ncclCommInitAll(comms.data(), devices, nullptr) != ncclSuccess) return 1;

  std::vector<float*> vectors(devices);
  std::vector<hipStream_t> streams(devices);
  for (int device = 0; device < devices; ++device) {
    CHECK(hipSetDevice(device));
    CHECK(hipStreamCreate(&streams[device]));
    CHECK(hipMalloc(&vectors[device], length * sizeof(float)));
    fill<<<1, length, 0, streams[device]>>>(vectors[device], device + 1);
    CHECK(hipGetLastError());
  }

  // One thread speaks for all ranks, so it groups their calls. The group's end repeats any call's error.
  ncclGroupStart();
  for (int device = 0; device < devices; ++device)
    ncclAllReduce(vectors[device], vectors[device], length, ncclFloat, ncclSum, comms[device], streams[device]);
  if (ncclGroupEnd() != ncclSuccess) return 1;

  bool is_right = true;
  for (int device = 0; device < devices; ++device) {
    float sum;
    CHECK(hipSetDevice(device));
    CHECK(hipStreamSynchronize(streams[device]));
    CHECK(hipMemcpy(&sum, vectors[device], sizeof sum, hipMemcpyDeviceToHost));
    printf("device %d has the sum %g\n", device, sum);
    is_right &= sum == devices * (devices + 1) / 2;
    ncclCommDestroy(comms[device]);
    CHECK(hipFree(vectors[device]));
    CHECK(hipStreamDestroy(streams[device]));
  }
  return !is_right;
}
