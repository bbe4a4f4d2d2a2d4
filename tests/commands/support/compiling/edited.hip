// Its test changes STEP and adds lines, and counts what is compiled again.
#include <hip/hip_runtime.h>

#include <cstdio>

template <int N> struct Row {
  int items[N];
};

__global__ void first(int* out) { *out = STEP; }

__global__ void second(int* out) {
  Row<2> row{{*out, 5}};
  for (int i = 0; i < *out; ++i) row.items[i % 2] += 1;
  asm volatile("" ::: "memory");
  printf("second %d\n", row.items[0] + row.items[1]);
}

int main() {
  int* out;
  if (hipMalloc(&out, sizeof(int)) != hipSuccess) return 1;
  first<<<1, 1>>>(out);
  second<<<1, 1>>>(out);
  return hipDeviceSynchronize();
}
