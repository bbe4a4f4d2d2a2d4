// Launches kernels that depend on each other, with no wait between them.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <string>

template <int DIGIT> __global__ void append(int* number) { *number = *number * 10 + DIGIT; }

__global__ void refused() { __builtin_amdgcn_s_setreg(1, 0); }

static int* number;

extern "C" void launch_first() {
  (void)hipHostMalloc(&number, sizeof(int));
  *number = 0;
  append<1><<<1, 1>>>(number);
  (void)hipDeviceSynchronize();
}

extern "C" void launch_others(hipStream_t stream) {
  append<2><<<1, 1, 0, stream>>>(number);
  append<3><<<1, 1, 0, stream>>>(number);
  append<2><<<1, 1, 0, stream>>>(number);
}

extern "C" int peek() { return *static_cast<volatile int*>(number); }

extern "C" void print() { std::printf("%d\n", *number); }

int main(int, char** arguments) {
  const std::string how = arguments[1];
  launch_first();
  if (how == "graph") {
    hipGraph_t graph;
    hipGraphExec_t executable;
    (void)hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeGlobal);
    launch_others(hipStreamPerThread);
    (void)hipStreamEndCapture(hipStreamPerThread, &graph);
    (void)hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0);
    (void)hipGraphLaunch(executable, 0);
  } else {
    launch_others(0);
  }
  if (how == "refused") refused<<<1, 1>>>();
  std::printf("%s ", hipGetErrorName(hipGetLastError()));
  std::printf("%s ", hipGetErrorName(hipDeviceSynchronize()));
  print();
}
