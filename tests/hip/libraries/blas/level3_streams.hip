// A product keeps to its stream and can be captured, with its scratch memory, also in a wave64 process.
// arch: gfx1030 gfx90a
// env:
// env: ROSEHIP_LIBRARIES=portable
// flags: -std=c++20 -fcx-limited-range -lrocblas -lhipblas
#include "support/matrices.h"

int main() {
  const int n = 20, k = 9000;
  Matrices<float> a(n, k, 1), c(n, n, 1), triangle(n, n, 1);
  float* alpha = managed<float>(1);
  float* zero = managed<float>(1);
  hipStream_t stream;
  rocblas_handle handle;
  must(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  SUCCEEDS(rocblas_create_handle(&handle));
  SUCCEEDS(rocblas_set_stream(handle, stream));
  SUCCEEDS(rocblas_set_pointer_mode(handle, rocblas_pointer_mode_device));

  // The deep product needs room for partial sums, and the one in place for a copy.
  hipGraph_t graph;
  hipGraphExec_t executable;
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  SUCCEEDS(rocblas_sgemm(handle, PLAIN, TRANSPOSE, n, n, k, alpha, a.data, a.ld, a.data, a.ld, zero, c.data, c.ld));
  SUCCEEDS(rocblas_strmm(handle, LEFT, LOWER, PLAIN, rocblas_diagonal_non_unit, n, n, alpha, triangle.data, triangle.ld,
                         c.data, c.ld, c.data, c.ld));
  must(hipStreamEndCapture(stream, &graph));
  EXPECT(c.is_as_expected());
  must(hipGraphInstantiateWithFlags(&executable, graph, 0));
  must(hipGraphDestroy(graph));

  // Each launch reads the scalars anew.
  const Elements lower = [&](int, int i, int j) { return i >= j ? triangle(0, i, j) : 0.0; };
  for (float value : {1, 0, -2}) {
    *alpha = value;
    expect_product(c, k, value, a.elements(), after(TRANSPOSE, a.elements()), 0.0);
    expect_product(c, n, value, lower, c.elements(), 0.0);
    must(hipGraphLaunch(executable, stream));
    EXPECT(c.is_as_expected(), "alpha %g", value);
  }
  must(hipGraphExecDestroy(executable));
  SUCCEEDS(rocblas_destroy_handle(handle));
  must(hipStreamDestroy(stream));
  must(hipFree(alpha));
  must(hipFree(zero));
  return verdict();
}
