// An index outside the matrix fails the stream and says why. The process goes on, and nothing else is written.
// flags: -lrocsparse
// env: BAD=column
// env: BAD=offset
// env: BAD=transposed ROSEHIP_LIBRARIES=portable
// env: BAD=factorised
// output: met an index outside its matrix
#include <string>

#include "support/systems.h"

int main() {
  const std::string bad = getenv("BAD");
  Model a(3, 3);
  a.values = {2, 0, 0, 1, 2, 0, 0, 1, 2};
  System s(a);
  double* guarded = managed<double>(5);
  double* x = guarded + 1;
  std::fill_n(x, 3, 1);
  const double one = 1;
  const auto operation = bad == "transposed" ? rocsparse_operation_transpose : rocsparse_operation_none;
  SUCCEEDS(rocsparse_dcsrsv_analysis(s.handle, operation, s.m, s.nnz, ARRAYS(s), s.info, FORCE, AUTO, s.buffer));
  SUCCEEDS(rocsparse_dcsrilu0_analysis(s.handle, s.m, s.nnz, ARRAYS(s), s.info, FORCE, AUTO, s.buffer));
  must(hipDeviceSynchronize());
  if (bad == "offset") static_cast<int*>(s.offsets)[2] = 1 << 30;
  else static_cast<int*>(s.columns)[1] = -1;
  // The call itself may see the failure, if its work is done at once.
  if (bad == "factorised") rocsparse_dcsrilu0(s.handle, s.m, s.nnz, ARRAYS(s), s.info, AUTO, s.buffer);
  else rocsparse_dcsrsv_solve(s.handle, operation, s.m, s.nnz, &one, ARRAYS(s), s.info, x, x, AUTO, s.buffer);
  EXPECT(hipDeviceSynchronize() != hipSuccess);
  EXPECT(guarded[0] == 0 && guarded[4] == 0);
  return verdict();
}
