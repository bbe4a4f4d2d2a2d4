// Level 2's own kernels load. As modules of this test, they also have their PTX checked.
// module: ../../../../crates/blas/kernels/level2_pack.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/blas/kernels/level2_product_real.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/blas/kernels/level2_product_complex.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/blas/kernels/level2_product_half.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/blas/kernels/level2_solve.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/blas/kernels/level2_update.hip -std=c++20 -I../../../../crates/library/kernels
#include "../../programs/support/must.h"

int main(int count, char** paths) {
  MUST(count == 7);
  for (int index = 1; index < count; ++index) {
    hipModule_t module;
    OK(hipModuleLoad(&module, paths[index]));
    OK(hipModuleUnload(module));
  }
  puts("ok");
}
