// A kernel's fault is a sticky error that names it, and the program's own signals work as they did.
// cpu-only: a GPU cannot be used again after a fault
// env: ROSEHIP_THREADS=1
// env: ROSEHIP_THREADS=8
// output: kernel store_wildly(int*) used the illegal address 0x40
// output: overflowed its stack
// output: trapped
// output: blockIdx.x != 700
// output: did not come from a kernel's malloc
#include <sys/mman.h>
#include <sys/resource.h>

#include <cassert>
#include <csignal>

#include "support/children.h"

__global__ void store_wildly(int* nowhere) { *nowhere = 1; }
__global__ void trap() { __builtin_trap(); }
__global__ void fail_assertion() { assert(blockIdx.x != 700); }
__global__ void free_wrongly(int* memory) { free(memory + 4); }
__global__ void mark(int* out) { *out = 7; }

__device__ __noinline__ int descend(int depth) { return depth == 0 ? 1 : descend(depth - 1) * 3 ^ depth; }
__global__ void recurse(int* out, int depth) { *out = descend(depth + threadIdx.x); }

__global__ void run_for_ever(volatile int* started) {
  *started = 1;
  while (*started) {}
}

template <class Launch> static void expect_fault(hipError_t expected, Launch launch) {
  int* out = managed<int>(16);
  launch(out);
  *(out + 1) = 0;
  mark<<<1, 1>>>(out + 1);
  for (int again = 0; again < 2; ++again) EXPECT(hipDeviceSynchronize() == expected, "%d", expected);
  EXPECT(out[1] == 0);
  must(hipDeviceReset());
  out = managed<int>(1);
  mark<<<1, 1>>>(out);
  must(hipDeviceSynchronize());
  EXPECT(*out == 7);
}

static void kernels_fault() {
  expect_fault(hipErrorIllegalAddress, [](int*) { store_wildly<<<1000, 64>>>(reinterpret_cast<int*>(0x40)); });
  expect_fault(hipErrorIllegalAddress, [](int* out) { recurse<<<1, 1>>>(out, 1 << 30); });
  expect_fault(hipErrorLaunchFailure, [](int*) { trap<<<3, 64>>>(); });
  expect_fault(hipErrorLaunchFailure, [](int*) { fail_assertion<<<1000, 1>>>(); });
  expect_fault(hipErrorIllegalAddress, [](int* out) { free_wrongly<<<1, 1>>>(out); });
}

static volatile int* page;
static volatile int host_faults;

static void own_handler_still_works() {
  page = static_cast<int*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  struct sigaction action = {};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = [](int, siginfo_t* info, void*) {
    host_faults = host_faults + 1;
    if (info->si_addr != page) _exit(2);
    mprotect(const_cast<int*>(page), 1, PROT_READ | PROT_WRITE);
  };
  sigaction(SIGSEGV, &action, nullptr);
  expect_fault(hipErrorIllegalAddress, [](int*) { store_wildly<<<1000, 64>>>(reinterpret_cast<int*>(0x40)); });
  *page = 5;
  EXPECT(host_faults == 1 && *page == 5);
}

static void host_crashes() {
  const rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  mark<<<1, 1>>>(managed<int>(1));
  must(hipDeviceSynchronize());
  *page = 1;
}

static void interrupt_ends_an_endless_kernel() {
  const Channel channel;
  const pid_t child = start_child([&] {
    signal(SIGINT, SIG_DFL);
    volatile int* started = managed<int>(1);
    run_for_ever<<<100, 64>>>(started);
    while (!*started) usleep(1000);
    channel.send(true);
    must(hipDeviceSynchronize());
  });
  channel.receive<bool>();
  kill(child, SIGINT);
  EXPECT(ending_of(child) == -SIGINT);
}

int main() {
  EXPECT(in_child(kernels_fault) == 0);
  EXPECT(in_child(own_handler_still_works) == 0);
  EXPECT(in_child(host_crashes) == -SIGSEGV);
  interrupt_ends_an_endless_kernel();
  return verdict();
}
