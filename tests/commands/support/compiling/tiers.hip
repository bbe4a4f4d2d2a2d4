// Prints the mark in its kernel's code, which its test changes in the optimised form.
#include <hip/hip_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <string>

// Each block takes a millisecond, until one finds that it runs other code than the first did.
__global__ void work(volatile unsigned* marks) {
  if (marks[0] != marks[1]) return;
  for (const long long start = wall_clock64(); wall_clock64() - start < 1000000;) {}
  marks[1] = 'AAAA';
  if (marks[0] == 0) marks[0] = marks[1];
}

int main(int, char** arguments) {
  const std::string how = arguments[1];
  unsigned* marks;
  if (hipHostMalloc(&marks, 3 * sizeof(unsigned)) != hipSuccess) return 1;
  marks[0] = marks[1] = marks[2] = 0;
  // The first block runs alone, since another could see one mark set and not the other.
  work<<<1, 1>>>(marks);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  if (how == "graph") {
    hipGraph_t graph;
    hipGraphExec_t executable;
    (void)hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeGlobal);
    for (int i = 0; i < 2; ++i) work<<<1, 1, 0, hipStreamPerThread>>>(marks);
    (void)hipStreamEndCapture(hipStreamPerThread, &graph);
    (void)hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0);
    for (int i = 0; i < 50000 && marks[0] == marks[1]; ++i)
      if (hipGraphLaunch(executable, 0) || hipDeviceSynchronize()) return 1;
  } else if (how == "long") {
    work<<<2000000, 1>>>(marks);
  }
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  if (how == "leave" || how == "exec") {
    while (access("optimising", F_OK) != 0) {
      work<<<1, 1>>>(marks);
      if (hipDeviceSynchronize() != hipSuccess) return 1;
    }
    if (fork() == 0) _exit(0);
    wait(nullptr);
  }
  std::printf("%s\n", reinterpret_cast<char*>(marks));
  std::fflush(stdout);
  if (how == "exec") execlp("sh", "sh", "gone", nullptr);
}
