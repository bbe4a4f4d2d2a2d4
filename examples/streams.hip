// One stream waits for another's event, then calls back to the host.    rosehip run streams.hip
#include <hip/hip_runtime.h>

#include "check.h"

__global__ void produce(int* values) { values[threadIdx.x] = threadIdx.x + 1; }
__global__ void consume(const int* values, int* total) { atomicAdd(total, values[threadIdx.x]); }

int main() {
  hipStream_t producer, consumer;
  hipEvent_t produced;
  int *values, *total;
  CHECK(hipStreamCreateWithFlags(&producer, hipStreamNonBlocking));
  CHECK(hipStreamCreateWithFlags(&consumer, hipStreamNonBlocking));
  CHECK(hipEventCreate(&produced));
  CHECK(hipMalloc(&values, 100 * sizeof(int)));
  CHECK(hipHostMalloc(&total, sizeof(int)));
  *total = 0;

  produce<<<1, 100, 0, producer>>>(values);
  CHECK(hipEventRecord(produced, producer));
  CHECK(hipStreamWaitEvent(consumer, produced, 0));
  consume<<<1, 100, 0, consumer>>>(values, total);
  CHECK(hipLaunchHostFunc(consumer, [](void* total) { printf("1 + ... + 100 = %d\n", *(int*)total); }, total));
  CHECK(hipStreamSynchronize(consumer));
  return *total != 5050;
}
