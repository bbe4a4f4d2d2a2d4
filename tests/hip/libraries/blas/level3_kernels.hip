// Level 3's own kernels load, and have their PTX checked. The other products are instances of the same template.
// module: ../../../../crates/blas/kernels/gemm_bf16.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/blas/kernels/gemm_complex.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/blas/kernels/gemm_widening.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/blas/kernels/matrices.hip -std=c++20 -I../../../../crates/library/kernels
// module: ../../../../crates/blas/kernels/trsm.hip -std=c++20 -I../../../../crates/library/kernels
#include "../../language/support/check.h"

int main(int count, char** paths) {
  EXPECT(count > 1);
  for (char** path = paths + 1; *path; ++path) {
    hipModule_t module;
    must(hipModuleLoad(&module, *path));
    must(hipModuleUnload(module));
  }
  return verdict();
}
