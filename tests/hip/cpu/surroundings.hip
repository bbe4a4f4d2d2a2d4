// The CPU device goes unnoticed in its process, and copes with what the machine refuses.
// cpu-only: it is about the CPU device
// output: cannot start a thread
// output: far/libexec/rosehip/rosehip-compiler cannot be read
#include <dlfcn.h>
#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cfenv>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "support/children.h"

namespace fs = std::filesystem;

static std::atomic<int> threads_allowed{1 << 20};

extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*), void* argument) noexcept {
  static const auto real = reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  return threads_allowed-- > 0 ? real(thread, attributes, body, argument) : EAGAIN;
}

// As if a library's constructor held the loader's lock: one thread that needs the lock waits until this is `FREE` again.
enum Loader { FREE, HELD, AWAITED };
static std::atomic<Loader> for_dladdr{FREE}, for_dlopen{FREE};

static void wait_if_held(std::atomic<Loader>& loader) {
  if (loader == HELD)
    for (loader = AWAITED; loader == AWAITED;) usleep(100);
}

extern "C" int dladdr(const void* address, Dl_info* info) noexcept {
  wait_if_held(for_dladdr);
  return reinterpret_cast<decltype(&dladdr)>(dlsym(RTLD_NEXT, "dladdr"))(address, info);
}

extern "C" void* dlopen(const char* name, int flags) noexcept {
  wait_if_held(for_dlopen);
  return reinterpret_cast<decltype(&dlopen)>(dlsym(RTLD_NEXT, "dlopen"))(name, flags);
}

template <int Factor> __global__ void scale(int* out) { out[blockIdx.x] = blockIdx.x * Factor; }
__global__ void divide(float* values) { values[0] /= values[1], values[2] /= values[3]; }

template <int Factor> static void launch_and_check() {
  int* out = managed<int>(1000);
  scale<Factor><<<1000, 1>>>(out);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  for (int i = 0; i < 1000; ++i) EXPECT(out[i] == i * Factor);
  must(hipFree(out));
}

static void compiler_is_no_child_of_ours() {
  signal(SIGCHLD, [](int) { _exit(3); });
  launch_and_check<2>();
  EXPECT(wait(nullptr) == -1 && errno == ECHILD);
  signal(SIGCHLD, SIG_IGN);
  close(0);
  launch_and_check<3>();
}

static void kernels_keep_their_float_mode() {
  float* values = managed<float>(4);
  for (int round = 0; round < 20; ++round) {
    values[0] = 1, values[1] = 3, values[2] = 1, values[3] = 0;
    fesetround(FE_DOWNWARD);
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_DIVBYZERO);
    divide<<<1, 1>>>(values);
    if (round % 2) usleep(1000);
    must(hipDeviceSynchronize());
    EXPECT(fegetround() == FE_DOWNWARD && !fetestexcept(FE_DIVBYZERO));
    EXPECT(as<unsigned>(values[0]) == 0x3eaaaaab && as<unsigned>(values[2]) == 0x7f800000);
  }
}

static void cache_cannot_be_written() {
  setenv("ROSEHIP_CACHE_DIR", "/dev/null/cache", 1);
  launch_and_check<2>();
  launch_and_check<3>();
  launch_and_check<2>();
}

static void cache_is_deleted_and_then_damaged() {
  setenv("ROSEHIP_CACHE_DIR", "own cache", 1);
  EXPECT(in_child([] {
    launch_and_check<2>();
    EXPECT(fs::remove_all("own cache") > 2);
    launch_and_check<2>();
    launch_and_check<3>();
  }) == 0);
  for (const auto& entry : fs::recursive_directory_iterator("own cache"))
    if (entry.is_regular_file()) fs::resize_file(entry, entry.file_size() / 2);
  launch_and_check<3>();
}

static void cache_is_shipped_without_the_compiler() {
  setenv("ROSEHIP_CACHE_DIR", "shipped", 1);
  launch_and_check<2>();
  Dl_info library;
  dladdr(dlsym(RTLD_NEXT, "hipInit"), &library);
  fs::create_directories("far/lib");
  fs::copy_file(library.dli_fname, "far/lib/libamdhip64.so.7");
  setenv("LD_PRELOAD", "far/lib/libamdhip64.so.7", 1);
  EXPECT(execl("/proc/self/exe", "program", "far", nullptr) == 0);
}

static int far_away() {
  launch_and_check<2>();
  scale<3><<<1, 1>>>(nullptr);
  EXPECT(hipGetLastError() == hipErrorNoBinaryForGpu);
  return failures != 0;
}

static void threads_are_refused() {
  setenv("ROSEHIP_THREADS", "8", 1);
  int* out = managed<int>(1000);
  threads_allowed = 0;
  scale<2><<<1000, 1>>>(out);
  EXPECT(hipGetLastError() == hipErrorOperatingSystem);
  EXPECT(hipDeviceSynchronize() == hipErrorOperatingSystem);
  EXPECT(hipLaunchHostFunc(0, [](void*) { _exit(3); }, nullptr) == hipErrorOperatingSystem);
  (void)hipGetLastError();
  threads_allowed = 1;
  launch_and_check<2>();
}

static void address_space_runs_out() {
  setenv("ROSEHIP_THREADS", "2", 1);
  const rlimit limit = {1 << 30, 1 << 30};
  setrlimit(RLIMIT_AS, &limit);
  std::vector<void*> pieces;
  for (void* piece; hipMalloc(&piece, 50 << 20) == hipSuccess;) pieces.push_back(piece);
  EXPECT(hipGetLastError() == hipErrorOutOfMemory && pieces.size() > 5 && pieces.size() < 20, "%zu", pieces.size());
  for (void* piece : pieces) must(hipFree(piece));
  launch_and_check<2>();
}

static void a_constructor_overtakes_another_threads_start(std::atomic<Loader>& loader) {
  // The runtime then looks for NVIDIA's driver too.
  unsetenv("ROSEHIP_DEVICES");
  loader = HELD;
  std::thread other([] { must(hipInit(0)); });
  while (loader == HELD) usleep(100);
  launch_and_check<2>();
  loader = FREE;
  other.join();
}

static void ranks_share_the_cores() {
  unsetenv("ROSEHIP_THREADS");
  setenv("OMPI_COMM_WORLD_LOCAL_SIZE", "4096", 1);
  EXPECT(std::system("rosehip info | grep -q ' on 1 thread '") == 0);
}

static void idle_workers_sleep() {
  launch_and_check<2>();
  const auto is_running = [](const fs::path& task) {
    std::string line;
    std::getline(std::ifstream(task / "stat"), line);
    return line.find("(rosehip-worker) R") != line.npos;
  };
  // The child's alarm ends this if they never do.
  for (int quiet = 0; quiet < 20; usleep(1000))
    quiet = std::any_of(fs::directory_iterator("/proc/self/task"), {}, is_running) ? 0 : quiet + 1;
}

int main(int count, char**) {
  if (count > 1) return far_away();
  EXPECT(in_child(compiler_is_no_child_of_ours) == 0);
  EXPECT(in_child(kernels_keep_their_float_mode) == 0);
  EXPECT(in_child(cache_cannot_be_written) == 0);
  EXPECT(in_child(cache_is_deleted_and_then_damaged) == 0);
  EXPECT(in_child(cache_is_shipped_without_the_compiler) == 0);
  EXPECT(in_child(threads_are_refused) == 0);
  EXPECT(in_child(address_space_runs_out) == 0);
  EXPECT(in_child([] { a_constructor_overtakes_another_threads_start(for_dladdr); }) == 0);
  EXPECT(in_child([] { a_constructor_overtakes_another_threads_start(for_dlopen); }) == 0);
  EXPECT(in_child(ranks_share_the_cores) == 0);
  EXPECT(in_child(idle_workers_sleep) == 0);
  return verdict();
}
