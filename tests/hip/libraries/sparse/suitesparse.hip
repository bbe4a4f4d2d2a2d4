// hipSPARSE against SuiteSparse's CXSparse, on random matrices. Its columns are our rows, so it works on the transposes.
// flags: -lhipsparse -l:libcxsparse.a
// env:
// env: ROSEHIP_LIBRARIES=portable
#include <hipsparse/hipsparse.h>

#include <algorithm>
#include <memory>
#include <vector>

#define NCOMPLEX
#include <suitesparse/cs.h>

#include "../../language/support/check.h"

#define SUCCEEDS(call) EXPECT((call) == HIPSPARSE_STATUS_SUCCESS)

constexpr int N = 700;
constexpr auto PLAIN = HIPSPARSE_OPERATION_NON_TRANSPOSE;
const double one = 1, minus_two = -2;

using Reference = std::unique_ptr<cs_di, decltype(&cs_di_spfree)>;
Reference own(cs_di* matrix) { return {matrix, cs_di_spfree}; }
Reference transposed(const Reference& matrix) { return own(cs_di_transpose(matrix.get(), 1)); }
Reference sorted(const Reference& matrix) { return transposed(transposed(matrix)); }

double random_number() { return std::uniform_real_distribution(-1.0, 1.0)(random_bits); }

// Its diagonal is large, so that its triangles are well conditioned.
Reference random_matrix() {
  Reference triplets = own(cs_di_spalloc(N, N, 1, 1, 1));
  for (int i = 0; i < N; ++i) cs_di_entry(triplets.get(), i, i, 40);
  for (int i = 0; i < 8 * N; ++i) cs_di_entry(triplets.get(), random_bits() % N, random_bits() % N, random_number());
  Reference matrix = own(cs_di_compress(triplets.get()));
  cs_di_dupl(matrix.get());
  return sorted(matrix);
}

std::vector<void*> allocations;

template <class T> T* room(size_t count, const T* contents = nullptr) {
  T* memory = managed<T>(count + 1);
  if (contents) std::copy_n(contents, count, memory);
  allocations.push_back(memory);
  return memory;
}

bool are_close(const double* ours, const double* theirs, int count) {
  must(hipDeviceSynchronize());
  return std::equal(ours, ours + count, theirs, [](double a, double b) { return std::fabs(a - b) <= 1e-12 * (1 + std::fabs(b)); });
}

struct Csr {
  int count, *offsets, *indices;
  double* values;

  explicit Csr(int count) : count(count), offsets(room<int>(N + 1)), indices(room<int>(count)), values(room<double>(count)) {}
  explicit Csr(const Reference& a)
      : count(a->p[N]), offsets(room(N + 1, a->p)), indices(room(count, a->i)), values(room(count, a->x)) {}

  bool operator==(const Reference& a) const {
    return count == a->p[N] && are_close(values, a->x, count) && std::equal(offsets, offsets + N + 1, a->p) &&
           std::equal(indices, indices + count, a->i);
  }
};

hipsparseHandle_t handle;
hipsparseMatDescr_t descr;

void test_vectors(const Reference& reference) {
  std::vector<double> x(N);
  std::generate(x.begin(), x.end(), random_number);
  const Csr a(reference);
  const double* device_x = room(N, x.data());
  for (auto operation : {PLAIN, HIPSPARSE_OPERATION_TRANSPOSE}) {
    std::vector<double> y = x;
    double* device_y = room(N, y.data());
    SUCCEEDS(hipsparseDcsrmv(handle, operation, N, N, a.count, &one, descr, a.values, a.offsets, a.indices, device_x, &one, device_y));
    cs_di_gaxpy(operation == PLAIN ? transposed(reference).get() : reference.get(), x.data(), y.data());
    EXPECT(are_close(device_y, y.data(), N), "operation %d", operation);
  }

  const auto policy = HIPSPARSE_SOLVE_POLICY_USE_LEVEL;
  csrsv2Info_t info;
  int bytes = 0;
  double* solution = room<double>(N);
  SUCCEEDS(hipsparseCreateCsrsv2Info(&info));
  SUCCEEDS(hipsparseDcsrsv2_bufferSize(handle, PLAIN, N, a.count, descr, a.values, a.offsets, a.indices, info, &bytes));
  char* buffer = room<char>(bytes);
  SUCCEEDS(hipsparseDcsrsv2_analysis(handle, PLAIN, N, a.count, descr, a.values, a.offsets, a.indices, info, policy, buffer));
  SUCCEEDS(hipsparseDcsrsv2_solve(handle, PLAIN, N, a.count, &one, descr, a.values, a.offsets, a.indices, info, device_x,
                                  solution, policy, buffer));
  const Reference lower = transposed(reference);
  cs_di_fkeep(lower.get(), [](int row, int column, double, void*) { return int(row >= column); }, nullptr);
  cs_di_lsolve(lower.get(), x.data());
  EXPECT(are_close(solution, x.data(), N));
  SUCCEEDS(hipsparseDestroyCsrsv2Info(info));
}

void test_matrices(const Reference& first, const Reference& second) {
  const Csr a(first), b(second), transpose(a.count);
  SUCCEEDS(hipsparseDcsr2csc(handle, N, N, a.count, a.values, a.offsets, a.indices, transpose.values, transpose.indices,
                             transpose.offsets, HIPSPARSE_ACTION_NUMERIC, HIPSPARSE_INDEX_BASE_ZERO));
  EXPECT(transpose == transposed(first));

  Csr c(N * N);
  SUCCEEDS(hipsparseXcsrgeamNnz(handle, N, N, descr, a.count, a.offsets, a.indices, descr, b.count, b.offsets, b.indices,
                                descr, c.offsets, &c.count));
  SUCCEEDS(hipsparseDcsrgeam(handle, N, N, &one, descr, a.count, a.values, a.offsets, a.indices, &minus_two, descr, b.count,
                             b.values, b.offsets, b.indices, descr, c.values, c.offsets, c.indices));
  EXPECT(c == sorted(own(cs_di_add(first.get(), second.get(), 1, -2))));

  SUCCEEDS(hipsparseXcsrgemmNnz(handle, PLAIN, PLAIN, N, N, N, descr, a.count, a.offsets, a.indices, descr, b.count,
                                b.offsets, b.indices, descr, c.offsets, &c.count));
  SUCCEEDS(hipsparseDcsrgemm(handle, PLAIN, PLAIN, N, N, N, descr, a.count, a.values, a.offsets, a.indices, descr, b.count,
                             b.values, b.offsets, b.indices, descr, c.values, c.offsets, c.indices));
  EXPECT(c == sorted(own(cs_di_multiply(second.get(), first.get()))));
}

int main() {
  SUCCEEDS(hipsparseCreate(&handle));
  SUCCEEDS(hipsparseCreateMatDescr(&descr));
  test_vectors(random_matrix());
  test_matrices(random_matrix(), random_matrix());
  SUCCEEDS(hipsparseDestroyMatDescr(descr));
  SUCCEEDS(hipsparseDestroy(handle));
  for (void* memory : allocations) must(hipFree(memory));
  return verdict();
}
