// The sparse solvers' statuses, analyses and zero pivots, and their turns in streams and graphs.
// flags: -lrocsparse -lhipsparse
// env:
// env: ROSEHIP_LIBRARIES=portable
#include "support/systems.h"

constexpr rocsparse_operation PLAIN = rocsparse_operation_none;
const double ONE = 1;

Model lower(double middle) {
  Model a(3, 3);
  a.values = {2, 0, 0, 2, middle, 0, 0, 1, 4};
  return a;
}

rocsparse_status analyse(System& s, rocsparse_analysis_policy policy = FORCE) {
  return rocsparse_dcsrsv_analysis(s.handle, PLAIN, s.m, s.nnz, ARRAYS(s), s.info, policy, AUTO, s.buffer);
}

rocsparse_status solve(System& s, double* x, rocsparse_operation operation = PLAIN) {
  return rocsparse_dcsrsv_solve(s.handle, operation, s.m, s.nnz, &ONE, ARRAYS(s), s.info, x, x, AUTO, s.buffer);
}

int zero_pivot(System& s) {
  int row = -2;
  const rocsparse_status status = rocsparse_csrsv_zero_pivot(s.handle, s.descr, s.info, &row);
  EXPECT(status == (row < 0 ? rocsparse_status_success : rocsparse_status_zero_pivot));
  return row;
}

void statuses() {
  System s(lower(1));
  const Numbers x(std::vector<Number>{5, 5, 5});
  EXPECT(solve(s, x) == rocsparse_status_invalid_pointer, "before an analysis");
  SUCCEEDS(analyse(s));
  EXPECT(solve(s, x, rocsparse_operation_transpose) == rocsparse_status_invalid_pointer, "that needs its own");
  EXPECT(solve(s, nullptr) == rocsparse_status_invalid_pointer);
  EXPECT(analyse(s, rocsparse_analysis_policy(-1)) == rocsparse_status_invalid_value);
  EXPECT(rocsparse_dcsrilu0(s.handle, s.m, s.nnz, ARRAYS(s), s.info, AUTO, s.buffer) ==
         rocsparse_status_invalid_pointer);
  EXPECT(rocsparse_dcsrilu0(s.handle, -1, s.nnz, ARRAYS(s), s.info, AUTO, s.buffer) == rocsparse_status_invalid_size);
  EXPECT(rocsparse_dcsrsm_solve(s.handle, PLAIN, PLAIN, s.m, 1, s.nnz, &ONE, ARRAYS(s), x, 2, s.info, AUTO, s.buffer) ==
         rocsparse_status_invalid_size);
  EXPECT(rocsparse_dgtsv(s.handle, 1, 1, x, x, x, x, 1, s.buffer) == rocsparse_status_invalid_size);
  SUCCEEDS(rocsparse_set_mat_storage_mode(s.descr, rocsparse_storage_mode_unsorted));
  EXPECT(solve(s, x) == rocsparse_status_requires_sorted_storage);
  SUCCEEDS(rocsparse_set_mat_type(s.descr, rocsparse_matrix_type_symmetric));
  EXPECT(solve(s, x) == rocsparse_status_not_implemented);
  must(hipDeviceSynchronize());
  EXPECT(x.get(0) == 5.0);

  System empty(Model(0, 0));
  SUCCEEDS(analyse(empty));
  SUCCEEDS(solve(empty, nullptr));
  EXPECT(zero_pivot(empty) == -1);
  System no_entries(Model(2, 2));
  SUCCEEDS(analyse(no_entries));
  EXPECT(zero_pivot(no_entries) == 0);
}

void zero_pivots() {
  const Numbers x(3);
  System missing(lower(0), {1});
  SUCCEEDS(analyse(missing));
  EXPECT(zero_pivot(missing) == 2);
  const Memory position(sizeof(int));
  int* on_device = position;
  SUCCEEDS(rocsparse_set_pointer_mode(missing.handle, rocsparse_pointer_mode_device));
  EXPECT(hipsparseXcsrsv2_zeroPivot(missing.handle, csrsv2Info_t(missing.info), on_device) ==
         HIPSPARSE_STATUS_ZERO_PIVOT);
  EXPECT(*on_device == 2);

  System s(lower(1));
  s.values.set(2, 0);
  SUCCEEDS(analyse(s));
  EXPECT(zero_pivot(s) == -1);
  SUCCEEDS(solve(s, x));
  EXPECT(zero_pivot(s) == 1);
  SUCCEEDS(analyse(s, rocsparse_analysis_policy_reuse));
  EXPECT(zero_pivot(s) == 1);
  SUCCEEDS(analyse(s));
  EXPECT(zero_pivot(s) == -1);
  SUCCEEDS(rocsparse_csrsv_clear(s.handle, s.descr, s.info));
  EXPECT(solve(s, x) == rocsparse_status_invalid_pointer);
}

// A graph factorises and solves with what the memory holds at each launch.
void graph() {
  System s(lower(1));
  Numbers x(3);
  hipStream_t stream;
  must(hipStreamCreate(&stream));
  SUCCEEDS(rocsparse_set_stream(s.handle, stream));
  SUCCEEDS(analyse(s));
  SUCCEEDS(rocsparse_dcsrilu0_analysis(s.handle, s.m, s.nnz, ARRAYS(s), s.info, FORCE, AUTO, s.buffer));
  const Numbers zeros(3), twos(std::vector<Number>{2, 2, 2});
  hipGraph_t graph;
  hipGraphExec_t ready;
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  SUCCEEDS(rocsparse_dcsrilu0(s.handle, s.m, s.nnz, ARRAYS(s), s.info, AUTO, s.buffer));
  SUCCEEDS(solve(s, x));
  SUCCEEDS(rocsparse_dgtsv_no_pivot_strided_batch(s.handle, 3, zeros, twos, zeros, x, 1, 3, nullptr));
  must(hipStreamEndCapture(stream, &graph));
  must(hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0));
  must(hipStreamSynchronize(stream));
  // Each launch halves the value below the first pivot.
  for (double below : {1.0, 0.5}) {
    for (int i = 0; i < 3; i++) x.set(i, 4);
    must(hipGraphLaunch(ready, stream));
    must(hipStreamSynchronize(stream));
    EXPECT(x.get(0) == 1.0 && x.get(1) == 2 - below);
  }
}

int main() {
  statuses();
  zero_pivots();
  graph();
  return verdict();
}
