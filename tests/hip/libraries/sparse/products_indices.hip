// An index or offset that would reach outside makes the next wait fail, and says why. Padding and views are no fault.
// flags: -lrocsparse
// env:
// env: ROSEHIP_LIBRARIES=portable
#include <sys/wait.h>
#include <unistd.h>

#include <numeric>
#include <string>

#include "support/products.h"

constexpr auto CSR = rocsparse_format_csr, COO = rocsparse_format_coo, ELL = rocsparse_format_ell,
               SELL = rocsparse_format_sell, BELL = rocsparse_format_bell;
constexpr auto BASE = rocsparse_index_base_zero;
constexpr int64_t FAR = 1 << 30;
const double one = 1, zero = 0;

enum Function { SPMV, SPMV_TRANSPOSED, SPMM, SDDMM };

Exacts counting(size_t count) {
  Exacts numbers(count);
  for (size_t i = 0; i < count; ++i) numbers[i] = i + 1;
  return numbers;
}

// A square matrix whose values count from 1. The dense factors are all ones.
struct Matrix {
  rocsparse_format format;
  Whole outer, inner;
  int64_t size = 2, count = inner.size();
  rocsparse_indextype width = NARROW;

  rocsparse_spmat_descr describe(void* outer, void* inner, void* values) const {
    rocsparse_spmat_descr a = nullptr;
    const auto by_rows = rocsparse_direction_row;
    if (format == CSR) rocsparse_create_csr_descr(&a, size, size, count, outer, inner, values, width, width, BASE, F64);
    if (format == COO) rocsparse_create_coo_descr(&a, size, size, count, outer, inner, values, width, BASE, F64);
    if (format == ELL) rocsparse_create_ell_descr(&a, size, size, inner, values, count / size, width, BASE, F64);
    if (format == BELL) rocsparse_create_bell_descr(&a, size, size, by_rows, 1, count / size, inner, values, width, BASE, F64);
    if (format == SELL) rocsparse_create_sell_descr(&a, size, size, count, 1, count, outer, inner, values, width, width, BASE, F64);
    return a;
  }

  // Returns the result's first column, or SDDMM's values. It ends the process if the wait fails.
  Exacts run(Function function, double alpha = 1, double beta = 0) const {
    Handle handle;
    OnDevice first(outer, width, 0), second(inner, width, 0), values(counting(inner.size()), F64);
    OnDevice ones(Exacts(2 * size, 1), F64), result(Exacts(2 * size), F64), a({alpha}, F64), b({beta}, F64);
    const auto matrix = describe(first, second, values);
    rocsparse_dnvec_descr x, y;
    rocsparse_dnmat_descr left, right;
    rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode_device);
    rocsparse_create_dnvec_descr(&x, size, ones, F64);
    rocsparse_create_dnvec_descr(&y, size, result, F64);
    rocsparse_create_dnmat_descr(&left, size, 2, size, ones, F64, rocsparse_order_column);
    rocsparse_create_dnmat_descr(&right, size, 2, size, result, F64, rocsparse_order_column);
    size_t bytes;
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
    if (function == SPMV || function == SPMV_TRANSPOSED)
      rocsparse_spmv(handle, function == SPMV ? PLAIN : TRANSPOSE, a, matrix, x, b, y, F64, rocsparse_spmv_alg_default,
                     rocsparse_spmv_stage_compute, &bytes, ones);
    if (function == SPMM)
      rocsparse_spmm(handle, PLAIN, PLAIN, a, matrix, left, b, right, F64, rocsparse_spmm_alg_default,
                     rocsparse_spmm_stage_compute, &bytes, ones);
    if (function == SDDMM) rocsparse_sddmm(handle, PLAIN, TRANSPOSE, a, left, left, b, matrix, F64, rocsparse_sddmm_alg_default, ones);
    leave_if_failed();
    if (function == SDDMM) return values.read();
    Exacts column = result.read();
    column.resize(size);
    return column;
  }

  static constexpr int FAILED = 42;
  static void leave_if_failed() {
    const hipError_t error = hipDeviceSynchronize();
    std::fflush(nullptr);
    if (error != hipSuccess) _exit(error == hipErrorIllegalAddress ? 1 : FAILED);
  }
};

// A GPU that has failed is lost to its process, so each fault has its own. The parent must not have started the device.
template <class Body> bool fails(Body body) {
  int ends[2];
  std::fflush(nullptr);
  if (pipe(ends) != 0) return false;
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    body();
    _exit(0);
  }
  close(ends[1]);
  std::string output;
  char piece[4096];
  for (ssize_t length; (length = read(ends[0], piece, sizeof piece)) > 0;) output.append(piece, length);
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return WEXITSTATUS(status) == Matrix::FAILED && output.find("out of range or order") != output.npos;
}

bool fails(const Matrix& matrix, Function function) {
  return fails([&] { matrix.run(function); });
}

// It spans several of the GPU's tiles, and of the CPU's units.
Matrix long_diagonal(rocsparse_indextype width = NARROW) {
  constexpr int SIZE = 20000;
  Matrix matrix{CSR, Whole(SIZE + 1), Whole(SIZE), SIZE, SIZE, width};
  std::iota(matrix.outer.begin(), matrix.outer.end(), 0);
  std::iota(matrix.inner.begin(), matrix.inner.end(), 0);
  return matrix;
}

// Runs one of the older functions with two indices, whose dense operands have four elements.
template <class Body> Exacts with_indices(const Whole& given, Body body) {
  Handle handle;
  OnDevice indices(given, NARROW, 0), x(counting(4), F64), y(Exacts(4), F64);
  body(handle, indices, x, y);
  Matrix::leave_if_failed();
  return y.read();
}

// Multiplies by one block of 2 by 2, which lies between the two given offsets.
Exacts bsrxmv(const Whole& offsets, int64_t masked_row) {
  return with_indices(offsets, [&](Handle& handle, int* ends, double* x, double* y) {
    OnDevice mask({masked_row}, NARROW, 0), columns({0}, NARROW, 0);
    rocsparse_mat_descr descr;
    rocsparse_create_mat_descr(&descr);
    rocsparse_dbsrxmv(handle, rocsparse_direction_row, PLAIN, 1, 1, 1, 1, &one, descr, x, mask, ends, ends + 1, columns, 2, x, &zero, y);
    Matrix::leave_if_failed();
  });
}

void test_bad_matrices() {
  for (Function function : {SPMV, SPMV_TRANSPOSED, SPMM, SDDMM}) {
    EXPECT(fails({CSR, {0, 2, 3}, {0, 2, 1}}, function), "%d", function);
    EXPECT(fails({CSR, {0, 2, 3}, {0, -1, 1}}, function), "%d: only ELL has padding", function);
    EXPECT(fails({CSR, {-1, 2, 3}, {0, 1, 1}}, function), "%d", function);
    EXPECT(fails({CSR, {1, 2, 3}, {0, 1, 1}, 2, 2}, function), "%d: the view declares only its own entries", function);
    EXPECT(fails({COO, {0, 2}, {0, 1}}, function), "%d", function);
    EXPECT(fails({COO, {0, 1}, {0, FAR}}, function), "%d", function);
    Matrix descending = long_diagonal();
    descending.outer[15000] -= 2;
    EXPECT(fails(descending, function), "%d", function);
  }
  Matrix stray = long_diagonal();
  stray.inner[15000] = stray.size;
  EXPECT(fails(stray, SPMV));
  Matrix overlong = long_diagonal();
  ++overlong.outer.back();
  EXPECT(fails(overlong, SPMV) && fails(overlong, SDDMM));
  Matrix wide = long_diagonal(WIDE);
  wide.outer[15001] += int64_t(1) << 32;
  EXPECT(fails(wide, SPMV));
  EXPECT(fails({COO, {0, -1}, {0, 1}}, SPMV_TRANSPOSED));
  EXPECT(fails({SELL, {0, 1, 2}, {0, 2}}, SPMV));
  EXPECT(fails({SELL, {0, 1, FAR}, {0, 1}}, SPMV));
  EXPECT(fails({BELL, {}, {0, 2}}, SPMM));
  EXPECT(fails([] { bsrxmv({0, 1}, 1); }));
}

void test_bad_vectors() {
  const auto fails_with = [](const Whole& indices, auto body) { return fails([&] { with_indices(indices, body); }); };
  EXPECT(fails_with({0, -1}, [](Handle& handle, int* indices, double* x, double* y) {
    rocsparse_daxpyi(handle, 2, &one, x, indices, y, BASE);
  }));
  EXPECT(fails_with({0, -1}, [](Handle& handle, int* indices, double* x, double* y) {
    rocsparse_dgemvi(handle, PLAIN, 2, 2, &one, x, 2, 2, x, indices, &zero, y, BASE, x);
  }));
  EXPECT(fails_with({0, 4}, [](Handle& handle, int* indices, double* x, double* y) {
    rocsparse_spvec_descr sparse;
    rocsparse_dnvec_descr dense;
    rocsparse_create_spvec_descr(&sparse, 4, 2, indices, x, NARROW, BASE, F64);
    rocsparse_create_dnvec_descr(&dense, 4, y, F64);
    rocsparse_scatter(handle, sparse, dense);
  }));
}

void test_views() {
  // No row has the first entry or the last.
  const Matrix view{CSR, {1, 2, 3}, {FAR, 1, 0, -1}};
  EXPECT(view.run(SPMV) == Exacts({2, 3}) && view.run(SPMM) == Exacts({2, 3}));
  EXPECT(view.run(SPMV_TRANSPOSED) == Exacts({3, 2}));
  EXPECT(view.run(SDDMM) == Exacts({1, 2, 2, 4}));

  for (auto width : {NARROW, WIDE}) {
    constexpr int MARGIN = 3000;
    Matrix inside = long_diagonal(width);
    Exacts expected = counting(inside.size + MARGIN);
    expected.erase(expected.begin(), expected.begin() + MARGIN);
    for (int64_t& offset : inside.outer) offset += MARGIN;
    inside.inner.insert(inside.inner.begin(), MARGIN, FAR);
    inside.inner.insert(inside.inner.end(), MARGIN, FAR);
    inside.count = inside.inner.size();
    for (Function function : {SPMV, SPMV_TRANSPOSED, SPMM}) EXPECT(inside.run(function) == expected, "%d", function);
  }
}

void test_padding() {
  for (int64_t padding : {-1, -7, 2}) {
    // The first row's padding hides the entry after it.
    const Matrix ell{ELL, {}, {padding, 0, 1, 1}};
    EXPECT(ell.run(SPMV) == Exacts({0, 6}) && ell.run(SPMV_TRANSPOSED) == Exacts({2, 4}));
    EXPECT(ell.run(SDDMM) == Exacts({1, 2, 2, 2}));
  }
  EXPECT(Matrix({SELL, {0, 2, 3}, {-1, 1, 0}}).run(SPMV) == Exacts({2, 3}));
  EXPECT(Matrix({BELL, {}, {-1, 0, 1, 1}}).run(SPMM) == Exacts({3, 6}));
  for (Function function : {SPMV, SPMM}) EXPECT(Matrix({COO, {0, 1, -1}, {0, 1, -1}}).run(function) == Exacts({1, 2}));
  EXPECT(bsrxmv({0, 1}, 0) == Exacts({5, 11, 0, 0}) && bsrxmv({1, 0}, 0) == Exacts(4));
}

// rocSPARSE does not read the matrix if the result is to stay as it is.
void test_unused_matrix() {
  const Matrix bad{CSR, {0, FAR, 2}, {FAR, FAR}};
  for (Function function : {SPMV, SPMV_TRANSPOSED, SPMM}) EXPECT(bad.run(function, 0, 1) == Exacts(2), "%d", function);
  EXPECT(bad.run(SDDMM, 0, 1) == counting(2));
}

// The GPU's kernel looks for bad columns in the rows whose sums are NaN.
void test_nan_is_no_fault() {
  const Exacts y = with_indices({0, 1}, [](Handle& handle, int* offsets, double* x, double* y) {
    OnDevice values({NAN}, F64);
    rocsparse_mat_descr descr;
    rocsparse_create_mat_descr(&descr);
    rocsparse_dcsrmv(handle, PLAIN, 1, 1, 1, &one, descr, values, offsets, offsets, nullptr, x, &zero, y);
    Matrix::leave_if_failed();
  });
  EXPECT(std::isnan(y[0].real()));
}

int main() {
  test_bad_matrices();
  test_bad_vectors();
  test_views();
  test_padding();
  test_unused_matrix();
  test_nan_is_no_fault();
  return verdict();
}
