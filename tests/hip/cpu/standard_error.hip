// AMD's interface for printing to standard error does so.
// cpu-only: NVIDIA's kernels reach only standard output
#include "../language/support/check.h"

#include <unistd.h>

__global__ void complain() {
  const char text[] = "complaint";
  __ockl_fprintf_append_string_n(__ockl_fprintf_stderr_begin(), text, sizeof text, 1);
}

int main() {
  FILE* captured = std::tmpfile();
  dup2(fileno(captured), STDERR_FILENO);
  complain<<<1, 1>>>();
  must(hipDeviceSynchronize());
  char text[32] = {};
  EXPECT(pread(fileno(captured), text, sizeof text - 1, 0) > 0 && std::strcmp(text, "complaint") == 0, "%s", text);
  return verdict();
}
