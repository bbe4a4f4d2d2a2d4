// printf takes its arguments as AMD's GPUs do, and a failed assertion says what and where.
// output: [7 8 text -9 2.50 x]
// output: [   42|0x1122334455|100%]
// output: [builtin 3 words 0.5]
// output: [chosen 6]
// output: printing.hip:22: void speak(size_t, bool): Device-side assertion `size != 7' failed.
#include <cassert>

#include "support/check.h"

__global__ void speak(size_t size, bool fail) {
  const char* format = size == 7 ? "[chosen %d]\n" : "[other %d]\n";
  if (!fail) {
    const auto print = [](const char* text, auto... values) { printf(text, values...); };
#pragma clang diagnostic ignored "-Wformat"
    printf("[%d %lu %s %hhd %.2f %c]\n", size, 8, "text", -9, 2.5f, 'x');
    printf("[%*d|%#llx|100%%]\n", 5, 42, 0x1122334455ll);
    __builtin_printf("[builtin %d %s %g]\n", 3, "words", 0.5);
    print(format, 6);
    return;
  }
  assert(size != 7);
}

int main() {
  speak<<<1, 1>>>(7, false);
  must(hipDeviceSynchronize());
  speak<<<1, 1>>>(7, true);
  EXPECT(hipDeviceSynchronize() == hipErrorLaunchFailure);
  return verdict();
}
