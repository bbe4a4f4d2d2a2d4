// A static that is older than the driver is destroyed after it. Work in flight still finishes, and freeing succeeds.
// output: the kernel finished
// no-output: error
#include "support/check.h"

static struct Owner {
  void* memory;
  hipStream_t stream;
  bool was_called;
  ~Owner() {
    SUCCEEDS(hipFree(memory));
    SUCCEEDS(hipStreamDestroy(stream));
    REQUIRE(was_called);
    puts("ok");
  }
} owner;

__global__ void slow() {
  for (int i = 0; i < 10000; ++i) __builtin_amdgcn_s_sleep(127);
  printf("the kernel finished\n");
}

int main() {
  SUCCEEDS(hipMalloc(&owner.memory, 64));
  SUCCEEDS(hipStreamCreate(&owner.stream));
  slow<<<1, 1, 0, owner.stream>>>();
  SUCCEEDS(hipLaunchHostFunc(owner.stream, [](void*) { owner.was_called = true; }, nullptr));
  slow<<<1, 1, 0, owner.stream>>>();
}
