// A conversion, sum or product that meets an index outside its matrix fails the device, and writes nothing outside its
// arrays. The process goes on.
// flags: -lrocsparse -lhipsparse
// env: CALL=transpose
// env: CALL=sort ROSEHIP_LIBRARIES=portable
// env: CALL=dense
// env: CALL=product
// env: CALL=sum
// env: CALL=sum ROSEHIP_LIBRARIES=portable
// cpu-only: a GPU that has trapped can no longer be asked what is in its memory
#include <string>

#include "support/structures.h"

int main() {
  const std::string call = getenv("CALL");
  const Entries entries{3, 3, {{0, 0, 1}, {1, 1, 1}, {2, 2, 1}}};
  const Csr a(entries, 0), c(entries, 0);
  const Memory buffer(4096);
  double* guarded = managed<double>(27);
  const auto plain = HIPSPARSE_OPERATION_NON_TRANSPOSE;
  int total = -7;
  if (call == "sort") static_cast<int*>(a.offsets)[2] = 1 << 30;
  else static_cast<int*>(a.columns)[1] = 3;

  // The call itself may see the failure, if it waits or if its work is done at once.
  if (call == "transpose")
    hipsparseDcsr2csc(handle, 3, 3, 3, a.values, a.offsets, a.columns, guarded + 9, c.columns, c.offsets, HIPSPARSE_ACTION_NUMERIC, HIPSPARSE_INDEX_BASE_ZERO);
  if (call == "sort") hipsparseXcsrsort(handle, 3, 3, 3, a.descr, a.offsets, a.columns, nullptr, buffer);
  if (call == "dense") hipsparseDcsr2dense(handle, 3, 3, ARRAYS(a), guarded + 9, 3);
  if (call == "product") hipsparseXcsrgemmNnz(handle, plain, plain, 3, 3, 3, PATTERN(a), PATTERN(a), c.descr, c.offsets, &total);
  if (call == "sum") hipsparseXcsrgeamNnz(handle, 3, 3, PATTERN(a), PATTERN(a), c.descr, c.offsets, &total);
  EXPECT(hipDeviceSynchronize() != hipSuccess && total == -7);
  EXPECT(std::count(guarded, guarded + 9, 0) == 9 && std::count(guarded + 18, guarded + 27, 0) == 9);
  return verdict();
}
