#include <hip/hip_runtime_api.h>

#include <cstdio>

int main() {
  int count = 0;
  if (hipGetDeviceCount(&count) != hipSuccess) return 1;
  printf("%d\n", count);
}
