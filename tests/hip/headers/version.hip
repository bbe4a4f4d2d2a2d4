// The headers and the library claim the same release of HIP.
#include <hip/hip_runtime_api.h>

#include <cstdio>

int main() {
  int version = 0;
  if (hipRuntimeGetVersion(&version) != hipSuccess || version != HIP_VERSION || version != 70253211) return 1;
  puts("ok");
}
