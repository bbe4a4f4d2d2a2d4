// Products in streams and graphs, with bad arguments and with awkward numbers, also with wave64.
// arch: gfx1030 gfx90a
// flags: -lhipsparse -lrocsparse
// env:
// env: ROSEHIP_LIBRARIES=portable
#include <hipsparse/hipsparse.h>

#include "support/products.h"

constexpr auto AS_IT_IS = HIPSPARSE_OPERATION_NON_TRANSPOSE, TRANSPOSED = HIPSPARSE_OPERATION_TRANSPOSE;
constexpr auto INDEX = HIPSPARSE_INDEX_32I;
constexpr auto BASE = HIPSPARSE_INDEX_BASE_ZERO;
const double one = 1, zero = 0;

// The handle and the descriptor are rocSPARSE's, and hipSPARSE takes them too.
struct Calls {
  Handle handle;
  rocsparse_mat_descr descr;

  Calls() { SUCCEEDS(rocsparse_create_mat_descr(&descr)); }
  ~Calls() { SUCCEEDS(hipsparseDestroyMatDescr(descr)); }

  hipsparseStatus_t csrmv(hipsparseOperation_t operation, int m, int n, int count, const double* alpha, const double* values,
                          const int* offsets, const int* indices, const double* x, const double* beta, double* y) {
    return hipsparseDcsrmv(handle.raw, operation, m, n, count, alpha, descr, values, offsets, indices, x, beta, y);
  }
};

// It is [1 2; 0 3].
struct Small {
  OnDevice values{{1, 2, 3}, F64}, offsets{{0, 2, 3}, NARROW, 0}, indices{{0, 1, 1}, NARROW, 0};
  OnDevice x{{1, 10}, F64}, y{{0, 0}, F64};
};

void test_graph() {
  Calls calls;
  Small a;
  hipStream_t stream;
  must(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  SUCCEEDS(hipsparseSetStream(calls.handle.raw, stream));
  must(hipDeviceSynchronize());
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  double alpha = 2;
  for (auto operation : {AS_IT_IS, TRANSPOSED})
    SUCCEEDS(calls.csrmv(operation, 2, 2, 3, &alpha, a.values, a.offsets, a.indices, a.x, &one, a.y));
  alpha = 100;
  hipGraph_t graph;
  hipGraphExec_t runnable;
  must(hipStreamEndCapture(stream, &graph));
  EXPECT(a.y.read() == Exacts({0, 0}));
  must(hipGraphInstantiate(&runnable, graph, nullptr, nullptr, 0));
  for (int launch = 0; launch < 3; ++launch) must(hipGraphLaunch(runnable, stream));
  EXPECT(a.y.read() == Exacts({6 * (21 + 1), 6 * (30 + 32)}));
  must(hipGraphExecDestroy(runnable));
  must(hipGraphDestroy(graph));
  must(hipStreamDestroy(stream));
}

void test_bad_arguments() {
  Calls calls;
  Small a;
  const auto roc = [&](rocsparse_handle handle, rocsparse_operation operation, int m, const double* x) {
    return rocsparse_dcsrmv(handle, operation, m, 2, 3, &one, calls.descr, a.values, a.offsets, a.indices, nullptr, x, &one, a.y);
  };
  EXPECT(roc(nullptr, PLAIN, -1, nullptr) == rocsparse_status_invalid_handle);
  EXPECT(roc(calls.handle, rocsparse_operation(0), -1, nullptr) == rocsparse_status_invalid_value);
  EXPECT(roc(calls.handle, PLAIN, -1, nullptr) == rocsparse_status_invalid_size);
  EXPECT(roc(calls.handle, PLAIN, 2, nullptr) == rocsparse_status_invalid_pointer);
  EXPECT(calls.csrmv(AS_IT_IS, -1, 2, 3, &one, a.values, a.offsets, a.indices, a.x, &one, a.y) == HIPSPARSE_STATUS_INVALID_VALUE);
  SUCCEEDS(hipsparseSetMatType(calls.descr, HIPSPARSE_MATRIX_TYPE_HERMITIAN));
  EXPECT(roc(calls.handle, PLAIN, 2, a.x) == rocsparse_status_not_implemented);

  hipsparseSpMatDescr_t matrix;
  hipsparseDnVecDescr_t x, y;
  EXPECT(hipsparseCreateCsr(&matrix, 2, 2, 5, a.offsets, a.indices, a.values, INDEX, INDEX, BASE, HIP_R_64F) ==
         HIPSPARSE_STATUS_INVALID_VALUE);
  SUCCEEDS(hipsparseCreateCsr(&matrix, 2, 2, 3, a.offsets, a.indices, a.values, INDEX, INDEX, BASE, HIP_R_64F));
  SUCCEEDS(hipsparseCreateDnVec(&x, 2, a.x, HIP_R_64F));
  SUCCEEDS(hipsparseCreateDnVec(&y, 2, a.y, HIP_R_64F));
  const auto spmv = [&](hipDataType type, hipsparseSpMVAlg_t algorithm) {
    return hipsparseSpMV(calls.handle.raw, AS_IT_IS, &one, matrix, x, &one, y, type, algorithm, nullptr);
  };
  EXPECT(spmv(HIP_R_32F, HIPSPARSE_SPMV_ALG_DEFAULT) == HIPSPARSE_STATUS_NOT_SUPPORTED);
  EXPECT(spmv(HIP_R_64F, HIPSPARSE_SPMV_COO_ALG1) == HIPSPARSE_STATUS_INVALID_VALUE);

  // Each library gives its own numbers for one descriptor.
  hipsparseFormat_t hip_format;
  rocsparse_format roc_format;
  SUCCEEDS(hipsparseSpMatGetFormat(matrix, &hip_format));
  SUCCEEDS(rocsparse_spmat_get_format(reinterpret_cast<rocsparse_spmat_descr>(matrix), &roc_format));
  EXPECT(hip_format == HIPSPARSE_FORMAT_CSR && roc_format == rocsparse_format_csr);
  int64_t rows = -1;
  EXPECT(hipsparseSpMatGetSize(matrix, &rows, &rows, nullptr) == HIPSPARSE_STATUS_INVALID_VALUE && rows == -1);

  SUCCEEDS(hipsparseDestroySpMat(matrix));
  EXPECT(spmv(HIP_R_64F, HIPSPARSE_SPMV_ALG_DEFAULT) == HIPSPARSE_STATUS_INVALID_VALUE, "the descriptor is stale");
  EXPECT(a.y.read() == Exacts({0, 0}));
  // As with AMD's library, either function destroys a dense descriptor.
  SUCCEEDS(hipsparseDestroyDnVec(x));
  SUCCEEDS(hipsparseDestroyDnMat(y));
}

// A column's sum, which a GPU forms in fixed point.
double sum_of(const std::vector<double>& terms) {
  Calls calls;
  const int count = terms.size();
  Whole starts;
  for (int row = 0; row <= count; ++row) starts.push_back(row);
  OnDevice values(Exacts(terms.begin(), terms.end()), F64), offsets(starts, NARROW, 0), indices(Whole(count), NARROW, 0);
  OnDevice x(Exacts(count, 1), F64), y({0}, F64);
  SUCCEEDS(calls.csrmv(TRANSPOSED, count, 1, count, &one, values, offsets, indices, x, &zero, y));
  return y.read()[0].real();
}

void test_awkward_sums() {
  EXPECT(sum_of({0x1p-1074, 0x3p-1074}) == 0x1p-1072);
  EXPECT(sum_of({0x1p1023, -0x1.8p1022}) == 0x1p1021);
  EXPECT(sum_of({1, -1, 0x1.0000000000001p-30}) == 0x1.0000000000001p-30);
  EXPECT(sum_of({0x1p1023, 0x1p1023}) == INFINITY);
  EXPECT(sum_of({1, -INFINITY, 2}) == -INFINITY);
  EXPECT(std::isnan(sum_of({INFINITY, 1, -INFINITY})));
  EXPECT(std::isnan(sum_of({1, NAN})));
  EXPECT(std::fabs(sum_of(std::vector(5000, 0.1)) - 500) < 1e-10);
}

int main() {
  test_graph();
  test_bad_arguments();
  test_awkward_sums();
  return verdict();
}
