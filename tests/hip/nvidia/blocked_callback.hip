// A callback that blocks holds up its own stream and no other, though there are more streams than hardware channels.
#include <atomic>
#include <thread>

#include "support/check.h"

constexpr int stream_count = 40;

__global__ void mark(int* flag) { *flag = 1; }

int main() {
  static std::atomic<bool> released;
  const auto block = [](void*) {
    while (!released) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  int* flags = pinned<int>(stream_count);
  hipStream_t streams[stream_count];
  for (hipStream_t& stream : streams) SUCCEEDS(hipStreamCreate(&stream));
  for (int i = 0; i < stream_count; ++i) {
    if (i % 3 == 0) SUCCEEDS(hipLaunchHostFunc(streams[i], block, nullptr));
    mark<<<1, 1, 0, streams[i]>>>(flags + i);
  }
  for (int i = 0; i < stream_count; ++i)
    if (i % 3 != 0) SUCCEEDS(hipStreamSynchronize(streams[i]));
  for (int i = 0; i < stream_count; ++i) REQUIRE(flags[i] == (i % 3 != 0));
  released = true;
  finish();
  for (int i = 0; i < stream_count; ++i) REQUIRE(flags[i] == 1);
  puts("ok");
}
