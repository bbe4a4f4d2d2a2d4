// Prints some of the properties that differ between one NVIDIA machine and another.
#include <hip/hip_runtime_api.h>

#include <cstdio>

#define SHOW(name) printf(#name " %d\n", all.name)

int main() {
  hipDeviceProp_t all;
  int virtual_memory = -1;
  if (hipGetDeviceProperties(&all, 0)) return 1;
  if (hipDeviceGetAttribute(&virtual_memory, hipDeviceAttributeVirtualMemoryManagementSupported, 0)) return 2;
  printf("virtualMemory %d\n", virtual_memory);
  SHOW(kernelExecTimeoutEnabled);
  SHOW(integrated);
  SHOW(computeMode);
  SHOW(ECCEnabled);
  SHOW(asyncEngineCount);
  SHOW(managedMemory);
  SHOW(concurrentManagedAccess);
  SHOW(cooperativeLaunch);
  SHOW(maxBlocksPerMultiProcessor);
  SHOW(hostRegisterReadOnlySupported);
}
