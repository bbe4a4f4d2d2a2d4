// Four first launches in a row. Before the last, the program stops itself, or puts a file of its own on every descriptor.
#include <fcntl.h>
#include <hip/hip_runtime.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <string>

template <int Digit> __global__ void append(int* number) { *number = *number * 10 + Digit; }

template <int Digit> void run(int* number) {
  append<Digit><<<1, 1>>>(number);
  if (hipDeviceSynchronize() != hipSuccess) exit(1);
}

int main(int, char** words) {
  int* number;
  if (hipMallocManaged(&number, sizeof(int)) != hipSuccess) return 1;
  *number = 0;
  run<1>(number), run<2>(number), run<3>(number);
  if (std::string(words[1]) == "stop") raise(SIGSTOP);
  const int own = open("own", O_CREAT | O_WRONLY, 0600);
  if (std::string(words[1]) == "replace")
    for (int descriptor = 3; descriptor < 64; ++descriptor) dup2(own, descriptor);
  run<4>(number);
  if (std::string(words[1]) == "replace")
    for (int descriptor = 3; descriptor < 64; ++descriptor)
      if (fcntl(descriptor, F_GETFD) == -1) return 2;
  printf("%d\n", *number);
}
