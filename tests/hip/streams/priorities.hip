// A more urgent stream takes the device from a kernel that is already running. Blocks draw tickets, which show who ran
// when without any clock.
// env:
// env: ROSEHIP_THREADS=1
#include <algorithm>

#include "support/gate.h"

constexpr int urgent_blocks = 20000, endless_blocks = 1 << 24;

struct Shared {
  unsigned next_ticket;
  int stop;
  unsigned sink;
};

__global__ void work(Shared* shared, unsigned* tickets, volatile int* has_started) {
  if (*static_cast<volatile int*>(&shared->stop)) return;
  const unsigned ticket = atomicAdd(&shared->next_ticket, 1);
  if (tickets) tickets[blockIdx.x] = ticket;
  if (ticket == 0) *has_started = 1;
  unsigned state = ticket;
  for (int i = 0; i < 2000; ++i) state = (state ^ state >> 7) * 2654435761u + 1;
  if (state == 1) shared->sink = state;
}

static void overtakes(int urgent_priority, int lax_priority) {
  const hipStream_t urgent = new_stream(hipStreamDefault, urgent_priority), lax = new_stream(hipStreamDefault, lax_priority);
  Shared* shared = on_device<Shared>();
  unsigned* tickets = on_device<unsigned>(urgent_blocks);
  volatile int* has_started = pinned();
  work<<<endless_blocks, 1, 0, lax>>>(shared, nullptr, has_started);
  must(hipGetLastError());
  while (!*has_started) std::this_thread::yield();
  work<<<urgent_blocks, 1, 0, urgent>>>(shared, tickets, has_started);
  OK(hipMemsetD32Async(&shared->stop, 1, 1, urgent));

  std::vector<unsigned> drawn(urgent_blocks);
  OK(hipMemcpy(drawn.data(), tickets, drawn.size() * sizeof(unsigned), hipMemcpyDeviceToHost));
  std::sort(drawn.begin(), drawn.end());
  EXPECT(drawn[0] < endless_blocks, "the urgent kernel waited for the other to end");
  // Equal shares would put as many of the other's tickets in this span as its own.
  const unsigned own = urgent_blocks / 4, others = drawn[2 * own] - drawn[own] - own;
  EXPECT(others < own / 4, "priority %d let in %u blocks of priority %d", urgent_priority, others, lax_priority);
}

int main() {
  int least = 0, greatest = 0, priority = 0;
  OK(hipDeviceGetStreamPriorityRange(&least, &greatest));
  EXPECT(least == 2 && greatest == -1);
  OK(hipStreamGetPriority(new_stream(hipStreamDefault, 100), &priority));
  EXPECT(priority == least);
  OK(hipStreamGetPriority(new_stream(hipStreamNonBlocking, -100), &priority));
  EXPECT(priority == greatest);
  for (int level = greatest; level < least; ++level) overtakes(level, level + 1);
  return verdict();
}
