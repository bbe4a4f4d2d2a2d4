// One stream feeds another. `racy` leaves out the wait between them, and `leaky` a free.
#include <hip/hip_runtime.h>
#include <roctracer/roctx.h>

#include <atomic>
#include <cstdio>
#include <string>
#include <thread>

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }

int main(int count, char** arguments) {
  const std::string mode = count > 1 ? arguments[1] : "";
  int *number, got;
  hipStream_t first, second;
  hipEvent_t event;
  std::atomic<bool> is_done{false};
  const int depth = roctxRangePush("all \"of\" it\n");
  const roctx_range_id_t range = roctxRangeStart("set-up");
  (void)hipStreamCreate(&first);
  (void)hipStreamCreate(&second);
  (void)hipEventCreate(&event);
  (void)hipMalloc(&number, sizeof(int));
  (void)hipMemset(number, 0, sizeof(int));
  roctxRangeStop(range);
  for (int digit : {1, 2, 3}) append<<<1, 1, 0, first>>>(number, digit);
  (void)hipEventRecord(event, first);
  if (mode != "racy") (void)hipStreamWaitEvent(second, event, 0);
  for (int digit : {4, 5, 6}) append<<<1, 1, 0, second>>>(number, digit);
  (void)hipLaunchHostFunc(second, [](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }, &is_done);
  while (mode == "signalled" && !is_done) std::this_thread::yield();
  while (mode == "polled" && hipStreamQuery(second) == hipErrorNotReady) {}
  (void)hipMemcpy(&got, number, sizeof got, hipMemcpyDeviceToHost);
  if (mode != "leaky") (void)hipFree(number);
  roctxMark("done");
  std::printf("%d\n", got);
  return depth != 0 || roctxRangePop() != 0 || roctxRangePop() != -1;
}
