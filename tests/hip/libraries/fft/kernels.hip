// The library's own kernels load. As modules of this test, they also have their PTX checked.
// module: ../../../../crates/fft/kernels/chirps.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/fft/kernels/layout.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/fft/kernels/passes.hip -std=c++20 -I../../../../crates/library/kernels
#include "../../programs/support/must.h"

int main(int count, char** paths) {
  MUST(count == 4);
  for (int index = 1; index < count; ++index) {
    hipModule_t module;
    OK(hipModuleLoad(&module, paths[index]));
    OK(hipModuleUnload(module));
  }
  puts("ok");
}
